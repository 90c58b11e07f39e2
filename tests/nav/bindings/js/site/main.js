// Plays the example here and in a worker. browser.test.js reads what they print.
import "../game_loop.mjs";

new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

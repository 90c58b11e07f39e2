// Usage: replay.js IN OUT TICKS, as tests/package/replay.c.
import { readFileSync, writeFileSync } from "node:fs";
import { init, World } from "flownav";

const [from, to, ticks] = process.argv.slice(2);
await init();
const world = World.load(readFileSync(from));
for (let i = 0; i < Number(ticks); ++i) world.step(0.05);
writeFileSync(to, world.save());
console.log(`hash ${world.hash().toString(16).padStart(16, "0")}`);

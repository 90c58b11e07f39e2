// Times the npm package against the native library, by turns and in processor time. The scene is
// that of `./dev bench targets`: two armies of 5,000 walk into each other for 240 ticks.
//
// It needs what `./dev package --test js` builds.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { init, World } from "../../../../build/js/node_modules/flownav/dist/index.js";

const TICKS = 240;
const ROUNDS = 5;
const built = (path) => fileURLToPath(new URL(`../../../../build/${path}`, import.meta.url));

function battle() {
  const world = new World({ width: 376, height: 160 });
  for (const [team, start, goal] of [
    [0, 124, 341],
    [1, 190, 31],
  ]) {
    const army = Array.from({ length: 5000 }, (_, i) => ({
      position: [start + Math.floor(i / 100) * 1.2, 20 + (i % 100) * 1.2],
      team,
    }));
    world.agents.move(world.agents.addMany(army), [goal, 80]);
  }
  return world.save();
}

function millisecondsEach(count, work) {
  const before = process.cpuUsage();
  for (let i = 0; i < count; ++i) work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / count;
}

function native(ticks) {
  const command = [
    built("release/tests/package/replay"),
    built("js/battle.save"),
    "/dev/null",
    ticks,
  ];
  const timed = 'TIMEFORMAT="%U %S"; time "$@"';
  const run = spawnSync("bash", ["-c", timed, "bash", ...command], { encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  const [user, system] = run.stderr.split(" ").map(Number);
  return { milliseconds: 1000 * (user + system), hash: BigInt(run.stdout.replace("hash ", "0x")) };
}

await init();
const save = battle();
writeFileSync(built("js/battle.save"), save);

const rounds = Array.from({ length: ROUNDS }, () => {
  const world = World.load(save);
  const tick = millisecondsEach(TICKS, () => world.step(0.05));
  const into = world.agents.readAll();
  const reread = millisecondsEach(1000, () => world.agents.readAll({ into }));
  const read = millisecondsEach(1000, () => world.agents.readAll());
  const played = native(TICKS);
  assert.equal(world.hash(), played.hash);
  world.dispose();
  const nativeTick = (played.milliseconds - native(0).milliseconds) / TICKS;
  return {
    "A tick of 10,000 agents, in ms": tick,
    "A native tick, in ms": nativeTick,
    "A tick, in native ticks": tick / nativeTick,
    "readAll(), in ticks": read / tick,
    "readAll({ into }), in ticks": reread / tick,
  };
});
for (const name of Object.keys(rounds[0])) {
  const sorted = rounds.map((round) => round[name]).sort((a, b) => a - b);
  const [least, median, most] = [0, ROUNDS >> 1, ROUNDS - 1].map((i) => sorted[i].toPrecision(3));
  console.log(`${name}: ${median} (${least} to ${most})`);
}

// The module's memory grows, is given back, and runs out.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { init, raw, World } from "flownav";
import { refuses } from "./support.js";

await init();
const open = () => new World({ width: 16, height: 16 });
const memoryOf = (world) => world.library.instance.bytes.length;

function grow(world) {
  const before = memoryOf(world);
  refuses("dataLoss", () => World.load(new Uint8Array(before)));
  assert.ok(memoryOf(world) > before);
}

test("what a game holds stays right when the memory grows", () => {
  const world = open();
  const ids = world.agents.addMany([{ position: [3, 4] }]);
  const field = world.field([9, 9]);
  const held = [ids, world.agents.readAll(), world.save(), field.read(), field.trace([1, 1])];
  const copy = structuredClone(held);
  grow(world);
  assert.deepEqual(held, copy);
  assert.deepEqual(world.agents.readAll({ into: held[1] }), copy[1]);
});

test("the memory may grow while an argument is being written", () => {
  const world = open();
  const position = {
    x: 5,
    get y() {
      grow(world);
      return 6;
    },
  };
  assert.deepEqual(world.agents.get(world.agents.add({ position })).position, { x: 5, y: 6 });
});

test("arrays that were sent to a worker are replaced", () => {
  const world = open();
  world.agents.add({ position: [3, 4] });
  const units = world.agents.readAll();
  structuredClone(units, { transfer: [units.positions.buffer] });
  assert.deepEqual([...world.agents.readAll({ into: units }).positions], [3, 4]);
});

test("calls leak nothing, whether they succeed or throw", () => {
  const world = open();
  const before = memoryOf(world);
  const name = "x".repeat(1 << 20);
  for (let sent = 0; sent < 2 * before; sent += name.length) {
    assert.equal(world.removeScene(name), 0);
    assert.throws(() => world.obstacles.add({ name, breachCost: "1" }), TypeError);
  }
  assert.equal(memoryOf(world), before);
});

test("the collector frees what is dropped, but not what is in use or is part of the state", async () => {
  const dropped = open().handle;
  const field = open().field([1, 1]);
  const { agents } = open();
  const world = open();
  world.tileLayer([]).sync();
  const hash = world.hash();
  for (let i = 0; i < 5; ++i) await sleep(10, globalThis.gc());
  refuses("invalidHandle", () => raw.flownav_world_tick(dropped));
  assert.equal(field.sample([5, 1]).state, "moving");
  assert.equal(agents.readAll().count, 0);
  assert.equal(world.hash(), hash);
});

test("running out of memory loses one world, and init gives new memory", async () => {
  const bystander = open();
  const saved = bystander.save();
  const glutton = new World({ width: 16384, height: 16384, fieldCacheBytes: 2 ** 40 });
  refuses("outOfMemory", () => {
    for (let i = 0; i < 4; ++i) glutton.solve(glutton.field([i, 0], { metric: "octile" }));
  });
  assert.throws(() => glutton.step(0.05), { name: "FlownavError" });
  glutton.dispose();
  assert.deepEqual(bystander.save(), saved);

  await init();
  const reloaded = World.load(saved);
  assert.ok(memoryOf(reloaded) < 2 ** 26);
  assert.equal(reloaded.hash(), bystander.hash());
  refuses("invalidHandle", () => raw.flownav_world_tick(bystander.handle));
});

test("running out of stack is an exception, and init starts again", async () => {
  const world = open();
  world.agents.move(world.agents.add({ position: [1, 1] }), [14, 14]);
  // On the way back from the deepest call, each level has a little more room to step in.
  function descend() {
    try {
      descend();
    } catch {
      world.step(0.05);
    }
  }
  refuses("failedPrecondition", descend, /await init\(\)/);
  world.dispose();
  await init();
  const next = open();
  next.step(0.05);
  assert.equal(next.tick, 1);
});

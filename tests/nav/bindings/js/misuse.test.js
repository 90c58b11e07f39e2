// Whatever a game passes, it gets an exception or the right data, and its world is as it was.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, raw, World } from "flownav";
import { refuses, square } from "./support.js";

refuses("failedPrecondition", () => new World({ width: 8, height: 8 }), /await init\(\)/);
await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
await Promise.all([init(), init()]);
const open = () => new World({ width: 16, height: 16 });

test("a wrong value is named", () => {
  const world = open();
  const { agents, obstacles } = world;
  const unit = agents.add({ position: [1, 1], external: true });
  const loop = { type: "compound", parts: [] };
  loop.parts.push({ shape: loop });
  const hash = world.hash();
  for (const [call, name, message] of [
    [() => world.step("0.05"), "TypeError", /dt is "0.05", but must be a number/],
    [() => world.step(), "TypeError", /dt is undefined/],
    [() => world.step(NaN), "FlownavError", /dt/],
    [() => agents.add({ position: { x: 1 } }), "TypeError", /position.y is undefined/],
    [() => agents.add({ position: [1, 2, 3] }), "TypeError", /an array of 3/],
    [() => agents.add([1, 2]), "TypeError", /must be an object/],
    [() => agents.add({ turn_rate: 1 }), "TypeError", /no member "turn_rate".*turnRate/],
    [() => agents.add({ team: 1.5 }), "RangeError", /team is 1.5/],
    [() => agents.add({ team: 2 ** 32 }), "RangeError", /team/],
    [() => agents.add({ user: -1n }), "RangeError", /user/],
    [() => agents.add({ external: "no" }), "TypeError", /true or false/],
    [() => agents.addMany([{}, { radius: -1 }]), "FlownavError", /radius/],
    [() => agents.move(String(unit), [2, 2]), "TypeError", /ids\[0\]/],
    [() => agents.move(unit, [2, 2], { formation: "ring" }), "TypeError", /one of: none, box/],
    [() => agents.setPositions([unit], []), "RangeError", /0 entries, but must have 1/],
    [() => agents.setPositions([unit], [1, 2, 3]), "RangeError", /3 numbers/],
    [() => obstacles.add({ shape: { radius: 2 } }), "TypeError", /shape.type is undefined/],
    [() => obstacles.add({ shape: { type: "circle", width: 2 } }), "TypeError", /"width"/],
    [() => obstacles.add({ shape: square(1), name: "a\0b" }), "TypeError", /zero character/],
    [() => obstacles.add({ shape: square(1), profiles: [256] }), "RangeError", /profiles\[0\]/],
    [() => obstacles.add({ shape: loop }), "RangeError", /nested/],
    [() => world.profile(256), "FlownavError", /profile/],
    [() => world.profile().fill([0, 0, 1, 1], { cost: 0 }), "RangeError", /cost/],
    [() => world.profile().write([0, 0, 2, 2], [1]), "FlownavError", /./],
    [() => world.profile().read([0, 0, 2 ** 30, 2 ** 30]), "FlownavError", /not all on the/],
    [() => world.solve(open().field([1, 1])), "FlownavError", /another world/],
    [
      () => raw.flownav_vision_read(world.handle, 0, [0, 0, 1, 1], 2 ** 32 - 1),
      "FlownavError",
      /room/,
    ],
    [() => World.loadMap("1,1"), "FlownavError", /flownav\/maps/],
    [() => world.colliders.list(), "FlownavError", /flownav\/maps/],
  ]) {
    assert.throws(call, { name, message }, String(call));
  }
  assert.equal(world.hash(), hash);
});

test("a stale id is not found", () => {
  const { agents } = open();
  const stale = agents.add({});
  agents.remove(stale);
  agents.add({});
  refuses("notFound", () => agents.get(stale));
  refuses("notFound", () => agents.move(stale, [1, 1]));
});

test("nothing works after dispose, but dispose", () => {
  const world = open();
  const [field, snapshot, profile] = [world.field([1, 1]), world.snapshot(), world.profile()];
  world[Symbol.dispose]();
  open().field([1, 1]);
  refuses("invalidHandle", () => world.step(0.05));
  refuses("invalidHandle", () => world.agents.readAll());
  refuses("invalidHandle", () => profile.read());
  refuses("invalidHandle", () => field.sample([2, 2]));
  refuses("invalidHandle", () => snapshot.restore());
  for (const owned of [world, field, snapshot]) owned.dispose();
});

test("a getter may call the world, or dispose of it", () => {
  const world = open();
  const leader = world.agents.add({ position: [3, 4] });
  const follower = world.agents.add({
    speed: 7,
    get position() {
      return world.agents.get(leader).position;
    },
  });
  const { position, speed } = world.agents.get(follower);
  assert.deepEqual([position, speed], [{ x: 3, y: 4 }, 7]);
  const spiteful = {
    get speed() {
      world.dispose();
      return 1;
    },
  };
  refuses("invalidHandle", () => world.agents.add(spiteful));
});

test("no method breaks the module, whatever it is given", () => {
  const values = [undefined, null, true, "", "x", 0, 1, -1, 2.5, NaN, Infinity, 2 ** 32 - 1, 1n];
  values.push(Symbol(), () => 1, {}, [], [1, 1], [0, 0, 4, 4], [[1, 1]], [null], new Map());
  values.push(new Float32Array(3), new BigInt64Array(2), new DataView(new ArrayBuffer(8)));
  const witness = open();
  const hash = witness.hash();
  const world = open();
  values.push(world.agents.add({ position: [2, 2] }), world.obstacles.add({ shape: square(1) }));
  const parts = Object.values(world).filter((part) => typeof part === "object");
  parts.push(world, world.profile(), world.field([1, 1]), world.tileLayer([]));

  let [seed, calls] = [1, 0];
  const pick = () => values[(seed = (seed * 48271) % 2147483647) % values.length];
  for (const part of parts) {
    const members = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(part));
    for (const [name, { value: method }] of Object.entries(members)) {
      for (let i = 0; method && name !== "constructor" && i < 300; ++i, ++calls) {
        try {
          method.apply(part, Array.from({ length: i % 5 }, pick));
        } catch (error) {
          assert.match(error.code ?? error.name, /^(?!internal|outOfMemory)/, `${name}: ${error}`);
        }
      }
    }
  }
  assert.ok(calls > 30000);
  assert.equal(witness.hash(), hash);
});

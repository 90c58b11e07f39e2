// Each side of a world, against answers that can be worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as flownav from "flownav";
import { playUntil, refuses, square } from "./support.js";

const { agentStates, geometry, Group, raw, sampleStates, visibilities, World } = flownav;
await flownav.init();
const open = () => new World({ width: 32, height: 16 });
const same = (list, wanted) => assert.deepEqual([...list], wanted);
const near = (found, wanted) => assert.ok(Math.abs(found - wanted) < 0.05, `${found}, ${wanted}`);

test("a grid has its size and its origin", () => {
  const world = new World({ width: 20, height: 10, cellSize: 2, origin: [-4, 6] });
  assert.deepEqual(world.grid, { columns: 10, rows: 5, cellSize: 2, origin: { x: -4, y: 6 } });
  assert.deepEqual(geometry.cellAt(world.grid, [1, 7]), { x: 2, y: 0 });
  assert.deepEqual(geometry.centerOf(world.grid, [2, 0]), { x: 1, y: 7 });
});

test("cells are painted, written, read and undone", () => {
  const profile = open().profile(3);
  profile.fill([1, 0, 1, 1], { cost: 3 });
  profile.fill({ x: 2, y: 0, columns: 1, rows: 1 }, { blocked: true });
  profile.fill([3, 0, 1, 1], { blocked: true, seeThrough: true });
  profile.write([4, 0, 2, 1], [0.5, Infinity]);
  same(profile.read([0, 0, 6, 1]), [1, 3, Infinity, Infinity, 0.5, Infinity]);
  same(profile.readOpaque([0, 0, 4, 1]), [0, 0, 1, 0]);
  assert.equal(profile.read().length, 32 * 16);

  const table = [{ id: 9, paint: { cost: 4 } }];
  const undo = profile.editWithUndo({ type: "tiles", rect: [1, 0, 2, 1], ids: [9, 1], table });
  same(profile.read([1, 0, 2, 1]), [4, 1]);
  undo.apply();
  same(profile.read([1, 0, 2, 1]), [3, Infinity]);
  profile.edit([{ type: "line", from: [1, 0], to: [2, 0], paint: { blocked: false, cost: 2 } }]);
  same(profile.read([1, 0, 2, 1]), [2, 2]);
  assert.equal(profile.chunkRevision([0, 0]), profile.revision());
  profile.reset();
  assert.ok(profile.read().every((cost) => cost === 1));
});

test("a view leaves out a group of obstacles", () => {
  const world = open();
  world.obstacles.add({ position: [4, 4], shape: square(2), groups: { membership: Group.enemy } });
  world.profile(1).setView({ base: 0, without: Group.enemy });
  assert.deepEqual(world.profile(1).view(), { base: 0, without: Group.enemy });
  same(
    [0, 1].map((index) => world.profile(index).read([4, 4, 1, 1])[0]),
    [Infinity, 1],
  );
  world.profile(1).setView(null);
  assert.equal(world.profile(1).view(), null);
});

test("an obstacle comes back as it was given, and an update keeps the rest", () => {
  const { obstacles } = open();
  const triangle = { type: "polygon", points: Float32Array.of(0, 0, 2, 0, 0, 2) };
  const given = {
    position: { x: 9, y: 5 },
    shape: { type: "compound", parts: [{ shape: triangle, offset: { x: 1, y: 0 }, rotation: 0 }] },
    user: 2n ** 64n - 1n,
    name: "\ufeffChâteau 地図 🌲",
    properties: [{ name: "__proto__", value: "é" }],
    profiles: Uint8Array.of(0, 7),
    breachCost: 0,
  };
  const id = obstacles.add(given);
  const before = obstacles.get(id);
  assert.deepEqual({ ...before, ...given }, before);
  same(
    obstacles
      .inBox([
        [10, 5],
        [11, 6],
      ])
      .map((found) => found.id),
    [id],
  );
  obstacles.update(id, { active: false, breachCost: null, name: undefined });
  assert.deepEqual(obstacles.get(id), { ...before, active: false, breachCost: null });
  same(obstacles.live(), []);
  same(obstacles.list(), [id]);
});

test("a field leads to the cheapest goal", () => {
  const world = open();
  world.profile().fill([20, 0, 1, 16], { blocked: true });
  const field = world.field([[0.5, 0.5], { type: "at", position: [10.5, 0.5] }]);
  assert.deepEqual(field.sample([7.5, 0.5]), {
    state: "moving",
    direction: { x: 1, y: 0 },
    cost: 3,
  });
  assert.equal(field.goalReached([7.5, 0.5]), 1);
  same(field.trace([7.5, 0.5]), [7.5, 0.5, 10.5, 0.5]);

  const { states, costs } = field.sampleMany([0.5, 0.5, 25, 1, 20.5, 1, NaN, 1]);
  same(
    Array.from(states, (state) => sampleStates[state]),
    ["arrived", "unreachable", "blocked", "outside"],
  );
  assert.equal(costs[1], Infinity);
  same(field.read([2, 0, 2, 1]).directions, [-1, 0, -1, 0]);
  assert.equal(field.distances()[3], 3 * flownav.DISTANCE_PER_CELL);

  world.cache.evict();
  assert.equal(world.cache.stats().tiles, 0);
  world.solve(field);
  assert.equal(field.prefetch([[5, 9]], 0), true);
});

test("queries see a wall", () => {
  const { queries, obstacles } = open();
  const wall = { position: [16, 8], shape: { type: "rectangle", width: 2, height: 16 }, user: 5 };
  near(queries.findPath([2.5, 2.5], [29.5, 2.5]).cost, 27);
  assert.equal(queries.preview(wall, [30, 2], [[2, 2]]).cutsOff, true);
  const id = obstacles.add(wall);
  const { distance, obstacle, user } = queries.raycast({ from: [2, 2], to: [30, 2] });
  same([distance, obstacle, user], [13, id, 5n]);
  assert.equal(queries.raycast({ from: [2, 2], to: [9, 2] }), null);
  assert.equal(queries.lineClear({ from: [2, 2], to: [30, 2], ignore: id }), true);
  assert.equal(queries.reachable([2, 2], [30, 2]), false);
  assert.ok(queries.nearestReachable([2, 2], [30, 2]).x < 15);
  assert.equal(queries.findPath([2, 2], [30, 2]).points.length, 0);
});

test("reading all agents agrees with reading each", () => {
  const world = open();
  const spots = world.agents.freeSpots([8, 8], { radius: 0.4 }, 100);
  const ids = world.agents.addMany(
    Array.from({ length: 100 }, (_, i) => ({
      position: spots.subarray(2 * i, 2 * i + 2),
      user: i,
    })),
  );
  world.agents.setActive(ids[3], false);
  world.agents.move(ids.subarray(50), [28, 8], { formation: "wedge" });
  const before = world.agents.readAll();
  world.step(0.05);
  const units = world.agents.readAll();
  assert.equal(units.count, 100);
  units.ids.forEach((id, i) => {
    const agent = world.agents.get(id);
    const pair = (array) => ({ x: array[2 * i], y: array[2 * i + 1] });
    same([units.positions, units.velocities, units.headings].map(pair), [
      agent.position,
      agent.velocity,
      agent.heading,
    ]);
    same(
      [agentStates[units.states[i]], units.users[i], !units.active[i]],
      [agent.state, agent.user, agent.inactive],
    );
  });
  assert.notDeepEqual(units.positions, before.positions);
  const { positions } = units;
  assert.equal(world.agents.readAll({ into: units, blend: 0 }).positions, positions);
  assert.deepEqual(positions, before.positions);
  world.agents.remove(ids[0]);
  assert.equal(world.agents.readAll({ into: units }).positions.length, 198);
});

test("orders are given, read back and carried out", () => {
  const world = open();
  const { agents } = world;
  const [archer, enemy] = agents.addMany([{ position: [2, 2] }, { position: [20, 2], team: 1 }]);
  same(agents.nearest([archer, enemy], 30, { teams: [1] }), [enemy, 0]);
  assert.equal(agents.order(archer), null);
  agents.follow(archer, enemy, { range: 5, needsLine: "sight" });
  agents.update(archer, { speed: 6 });
  const { target, options } = agents.order(archer);
  same([target, options.range, options.needsLine], [enemy, 5, "sight"]);
  assert.equal(playUntil(world, "arrived").agent, archer);
  same(agents.inCircle([14, 2], 1), [archer]);
  agents.remove(enemy);
  assert.equal(playUntil(world, "targetLost").agent, archer);
  agents.hold(archer);
  agents.teleport(archer, [3, 9]);
  same(agents.inBox({ low: [2, 8], high: [4, 10] }), [archer]);
  assert.equal(agents.get(archer).holding, true);
});

test("a link crosses a wall, and a sensor notices", () => {
  const world = open();
  world.profile().fill([16, 0, 1, 16], { blocked: true });
  const link = world.links.add({ from: [12.5, 4.5], to: [20.5, 4.5], cost: 4 });
  const sensor = world.sensors.add({ position: [26, 4], shape: { type: "circle", radius: 3 } });
  const unit = world.agents.add({ position: [4, 4] });
  assert.ok(world.queries.findPath([4, 4], [26, 4]).links.includes(link));
  assert.equal(world.field([26, 4]).sampleLinks([12.5, 4.5])[0].link, link);
  world.agents.move(unit, [26, 4]);
  assert.equal(playUntil(world, "linkEntered").link, link);
  assert.deepEqual(world.agents.crossing(unit).exit, world.links.get(link).to);
  playUntil(world, "arrived");
  same(world.sensors.agents(sensor), [unit]);
  world.sensors.update(sensor, { position: [2, 12] });
  world.step(0.05);
  same(
    world.sensors.events().map(({ agent, entered }) => [agent, entered]),
    [[unit, false]],
  );
  world.sensors.setCells(sensor, [0, 0, 3, 1], [0, 1, 1]);
  same(world.sensors.cells(sensor), [{ x: 1, y: 0, columns: 2, rows: 1 }]);
});

test("a team remembers what it saw", () => {
  const world = open();
  const viewer = world.vision.addViewer({ position: [4, 4], sightRange: 3, team: 2 });
  world.step(0.05);
  world.vision.updateViewer(viewer, { position: [20, 4] });
  const states = world.vision.at(2, [4, 4, 20, 4, 12, 4]);
  same(
    Array.from(states, (state) => visibilities[state]),
    ["explored", "visible", "unseen"],
  );
  assert.equal(world.vision.read(2)[4 * 32 + 20], 2);
});

test("tiles stream in, and go out as boxes", () => {
  const world = open();
  const rules = [{ name: "rock", blocked: true, material: "stone" }];
  const layer = world.tileLayer(rules, { chunkColumns: 8, chunkRows: 8 }, { evicted: "open" });
  layer.write([8, 0, 3, 1], ["", "rock"], [1, 1, 0]);
  assert.deepEqual(layer.sync(), { rebuilt: [{ x: 1, y: 0 }], evicted: [] });
  const cells = { x: 8, y: 0, columns: 2, rows: 1 };
  const [box] = layer.exportTiles({ friction: 0.25 })[0].boxes;
  same([box.cells, box.material, box.physics.friction], [cells, "stone", 0.25]);
  assert.deepEqual(world.physics.exportCells()[0].boxes[0].cells, cells);
  assert.equal(world.physics.exportCells(0, { form: "outlines" })[0].outlines[0].points.length, 8);
  layer.dispose();
  same(world.profile().read([8, 0, 1, 1]), [1]);

  const id = world.obstacles.add({ position: [4, 4], shape: square(2), className: "ice" });
  const materials = [{ className: "ice", friction: 0 }];
  const [{ parts, physics }] = world.physics.exportObstaclesById(id, { materials });
  same([parts[0].shape, parts[0].offset, physics.friction], [square(2), { x: 4, y: 4 }, 0]);
});

test("a save and a snapshot play on to the same hash", () => {
  const world = open();
  world.agents.move(world.agents.add({ position: [2, 2] }), [30, 14]);
  const [loaded, snapshot, start] = [World.load(world.save()), world.snapshot(), world.hash()];
  const play = (each) => (playUntil(each, "arrived"), each.hash());
  const end = play(world);
  assert.notEqual(end, start);
  snapshot.restore();
  same([world.tick, play(world), play(loaded)], [0, end, end]);
  assert.equal(raw.flownav_world_hash(world.handle), end);
  assert.ok(world.tickTimes().total > 0);
  refuses("dataLoss", () => World.load(world.save().subarray(0, 99)));
});

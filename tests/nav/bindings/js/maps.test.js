// Maps from bytes, 3D levels, and the two modules side by side.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, deflateSync, gzipSync } from "node:zlib";
import * as plain from "flownav";
import { init, World } from "flownav/maps";
import { refuses, square } from "./support.js";

await plain.init();
const early = new plain.World({ width: 4, height: 4 });
await assert.rejects(init(import.meta.resolve("flownav/flownav.wasm")), { code: "unsupported" });
await init();
await plain.init();

const tileset = `<tileset name="été" tilewidth="8" tileheight="8" tilecount="3" columns="3">
  <tile id="1" type="mur"><properties><property name="collides" value="true"/></properties></tile>
  <tile id="2" type="forêt"/></tileset>`;
const tiles = gzipSync(Uint32Array.of(1, 2, 3)).toString("base64");
const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="..\\tuiles\\été.tsx"/>
  <layer name="Sol" width="3" height="1"><data encoding="base64" compression="gzip">${tiles}</data>
  </layer></map>`;
const costsOf = (world) => [...world.profile().read()];

test("a world from before the readers were loaded goes on", () => {
  early.step(0.05);
  assert.equal(World.load(early.save()).hash(), early.hash());
});

test("a map takes its tileset from the files beside it", () => {
  const rules = [{ name: "forêt", cost: 4 }];
  for (const files of [
    { "tuiles/été.tsx": tileset },
    new Map([["été.tsx", Buffer.from(tileset)]]),
  ]) {
    const world = World.loadMap(map, { name: "cartes/a.tmx", files, rules, tileClasses: true });
    assert.deepEqual(costsOf(world), [1, Infinity, 4]);
    const { format, layers, tileSize } = world.mapInfo();
    assert.deepEqual([format, layers[0].name, tileSize], ["tiled", "Sol", { x: 8, y: 8 }]);
    const { names, cells } = world.tileClasses();
    assert.deepEqual(
      Array.from(cells, (cell) => names[cell]),
      ["", "mur", "forêt"],
    );
  }
  refuses("notFound", () => World.loadMap(map), /été.tsx/);
});

test("bytes may come in any form", () => {
  const valley = readFileSync("army/valley.tmx");
  const hash = World.loadMap(valley).hash();
  const padded = Uint8Array.of(9, ...valley, 9);
  for (const form of [padded.subarray(1, -1), padded.slice(1, -1).buffer, `\ufeff${valley}`]) {
    assert.equal(World.loadMap(form).hash(), hash);
  }
  assert.deepEqual(World.loadMap(valley).warnings(), []);
  assert.throws(() => World.loadMap(undefined), TypeError);
});

test("a damaged map is refused, and the module goes on", () => {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000002000000010800000000", "hex")),
    chunk("IDAT", deflateSync(Uint8Array.of(0, 255, 0))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
  const deep = 100000;
  for (const damaged of [
    png.subarray(0, 45),
    map.slice(0, 90),
    '{"type": "map", "layers": [',
    `{"type": "map", "layers": ${"[".repeat(deep)}${"]".repeat(deep)}}`,
    `<map>${"<group>".repeat(deep)}${"</group>".repeat(deep)}</map>`,
  ]) {
    assert.throws(() => World.loadMap(damaged), { code: /^(invalidArgument|limitExceeded)$/ });
  }
  assert.deepEqual(costsOf(World.loadMap(png)).sort(), [1, Infinity]);
});

test("a scene goes out as JSON, and comes back", () => {
  const world = new World({ width: 8, height: 8 });
  world.obstacles.add({ position: [4, 4], shape: square(2), scene: "camp" });
  const [costs, { text }] = [costsOf(world), world.formatScene("camp")];
  assert.equal(world.removeScene("camp"), 1);
  assert.equal(world.addScene(text).obstacles.length, 1);
  assert.deepEqual(costsOf(world), costs);
});

test("colliders block, and carry bodies", () => {
  const world = new World({ width: 32, height: 16 });
  const shape = { type: "box", halfExtents: [2, 1, 2] };
  const id = world.colliders.add({ position: [8, 1, 8], shape });
  assert.equal(world.profile().read([8, 8, 1, 1])[0], Infinity);
  assert.equal(world.colliders.ofObstacle(world.colliders.obstacles(id)[0]), id);
  world.colliders.update(id, { ground: true });
  assert.deepEqual([...world.queries.groundHeights([8, 8, 20, 8])], [2, 0]);
  let bodies = [{ position: [8, 4, 8] }];
  for (let i = 0; i < 40; ++i) bodies = world.colliders.stepBodies(bodies, 0.05);
  assert.ok(Math.abs(bodies[0].position.y - 2.5) < 0.05);
  assert.equal(bodies[0].grounded, true);
  assert.equal(world.profile(1).walker(), null);
  world.profile(1).setWalker({ headHeight: 3 });
  assert.equal(world.profile(1).walker().headHeight, 3);
});

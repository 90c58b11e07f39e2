// Opening maps as users have them on their disks. Usage: node opening.test.js PROGRAM
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe } from "node:test";
import { until } from "./browser.js";
import { costAt, picked, useBrowser } from "./scenario.js";

/** One red pixel, and one grey. */
const [RED, GREY] = [
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC",
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGMIBQAAVwBWP0MfTAAAAABJRU5ErkJggg==",
].map((text) => Buffer.from(text, "base64"));

const tiledMap = (source) => `<map width="3" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="${source}"/>
  <layer name="Ground" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>`;

/** The tile `id` blocks. */
const tileset = (id) => `<tileset name="t" tilewidth="16" tileheight="16" tilecount="3">
  <image source="art/tiles.png"/>
  <tile id="${id}"><properties><property name="collides" value="true"/></properties></tile>
</tileset>`;

const LEVEL = { identifier: "Cave", pxWid: 48, pxHei: 16 };
const WALLS = { __identifier: "Walls", __type: "IntGrid", __cWid: 3, __cHei: 1, __gridSize: 16 };
const LEVEL_FILE = JSON.stringify({
  ...LEVEL,
  layerInstances: [{ ...WALLS, intGridCsv: [0, 0, 1] }],
});
const PROJECT = JSON.stringify({
  defs: {},
  levels: [{ ...LEVEL, externalRelPath: "game/Cave.ldtkl" }],
});

function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const pick = (page, files) =>
  page
    .locator("#files")
    .setInputFiles(Object.entries(files).map(([name, content]) => picked(name, content)));

async function expectRow(sandbox, title, costs) {
  await until(`${title} is shown`, async () => (await sandbox.text("title")) === title);
  await sandbox.settle();
  assert.deepEqual(await Promise.all(costs.map((_, x) => costAt(sandbox, [x, 0]))), costs);
}

const complains = (sandbox, pattern) =>
  until(`it says ${pattern}`, async () => pattern.test(await sandbox.text("open-error")));

describe("the sandbox opens", () => {
  const scenario = useBrowser();

  scenario("a picked tileset, and never one under the root", async (sandbox, page) => {
    write(sandbox.root, { "t.tsx": tileset(0) });
    await pick(page, { "a.tmx": tiledMap("../t.tsx"), "t.tsx": tileset(1) });
    await expectRow(sandbox, "a.tmx", [1, null, 1]);
    await pick(page, { "b.tmx": tiledMap("..\\sets\\t.tsx") });
    await complains(sandbox, /b\.tmx.*t\.tsx: it was not given/);
    await pick(page, { "t.tsx": tileset(2) });
    await expectRow(sandbox, "b.tmx", [1, 1, null]);
  });

  scenario("an LDtk project that is picked with its levels", async (sandbox, page) => {
    await pick(page, { "Cave.ldtkl": LEVEL_FILE, "game.ldtk": PROJECT });
    await expectRow(sandbox, "game.ldtk", [1, 1, null]);
  });

  scenario("each map of a folder, beside saves and pictures", async (sandbox, page) => {
    const folder = join(sandbox.root, "game");
    write(folder, {
      "maps/town.xml": tiledMap("../t.tsx"),
      "maps/grid.csv": "0,1\n",
      "t.tsx": tileset(0),
      "art/tiles.png": GREY,
      "package.json": "{}",
    });
    await sandbox.run({ op: "save", path: "game/old.flownav" });
    await sandbox.press("Open map");
    await page.locator("#folder").setInputFiles(folder);
    await page.getByText("From your disk").waitFor();
    assert.deepEqual(await page.locator("#listing button").allTextContents(), [
      "game/maps/grid.csv",
      "game/maps/town.xml",
      "game/old.flownav",
    ]);
    await sandbox.press("game/maps/town.xml");
    await expectRow(sandbox, "town.xml", [null, 1, 1]);
  });

  scenario("a picture of costs, but not a tileset's", async (sandbox, page) => {
    await pick(page, { "t.tsx": tileset(0), "tiles.png": GREY });
    await complains(sandbox, /no map among t\.tsx, tiles\.png/);
    await pick(page, { "tiles.png": RED });
    await complains(sandbox, /tiles\.png has colours/);
    write(sandbox.root, { "art.png": RED });
    await sandbox.press("Close");
    await sandbox.press("Open map");
    await sandbox.press("art.png");
    await complains(sandbox, /art\.png has colours/);
    assert.equal(await sandbox.text("size"), "96 × 72");
    await sandbox.press("Read it as costs anyway");
    assert.equal(await sandbox.text("title"), "art.png");
    await pick(page, { "costs.png": GREY });
    await expectRow(sandbox, "costs.png", [3]);
  });

  scenario("a map with ticks for what blocks, which stay with that map", async (sandbox, page) => {
    const map = `<map width="3" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1"><tile id="0"><properties>
        <property name="&lt;b>deep" value="true"/></properties></tile></tileset>
      <layer name="Ground"><data encoding="csv">1,2,0</data></layer>
      <layer name="Walls"><data encoding="csv">0,0,2</data></layer></map>`;
    const rows = () => page.locator("#outcomes th").allTextContents();
    const change = async (action, costs) => {
      const world = () => sandbox.inspect(({ app }) => app.world.frame.world);
      const before = await world();
      await action();
      await until("it is loaded again", async () => (await world()) !== before);
      await sandbox.settle();
      await expectRow(sandbox, "a.tmx", costs);
    };
    const click = (label) => () => page.getByLabel(label).click();
    await change(() => pick(page, { "a.tmx": map }), [1, 1, null]);
    const first = ["Groundlayer · neither", "Wallslayer · blocks", "<b>deepproperty · neither"];
    assert.deepEqual(await rows(), first);

    await change(click("<b>deep blocks"), [null, 1, null]);
    await change(click("Walls blocks"), [null, 1, 1]);
    await change(async () => {
      await page.getByLabel("Ground costs").pressSequentially("4");
      await page.keyboard.press("Enter");
    }, [null, 4, 1]);
    await change(click("<b>deep is see-through"), [null, 4, 1]);
    assert.equal((await sandbox.run({ op: "map_info" })).see_through[0].name, "<b>deep");
    await page.reload();
    await sandbox.settle();
    await change(click("Walls blocks"), [null, 4, null]);
    assert.equal((await rows())[0], "Groundlayer · blocks (1 of 2), costs 4 (1 of 2)");
    assert.doesNotMatch(await sandbox.text("map-rules"), /Walls/);

    await sandbox.run({ op: "block", cell: [1, 0] });
    await page.getByLabel("Walls blocks").click();
    await sandbox.press("Keep it");
    await until("the tick is back", () => page.getByLabel("Walls blocks").isChecked());
    await pick(page, { "b.tmx": map });
    await sandbox.press("Replace it");
    await expectRow(sandbox, "b.tmx", [1, 1, null]);
    await sandbox.pickScene("Empty field");
    await page.locator("#map-panel").waitFor({ state: "hidden" });
  });

  scenario("one level of a project, and keeps its warnings in sight", async (sandbox, page) => {
    const level = (identifier, worldX, intGridCsv) => ({
      ...LEVEL,
      identifier,
      worldX,
      layerInstances: [{ ...WALLS, intGridCsv }],
    });
    const levels = [level("Cave", 0, [1, 0, 0]), level("Far", 1e6, [0, 1, 2])];
    await pick(page, { "wide.ldtk": JSON.stringify({ defs: {}, levels }) });
    await complains(sandbox, /past the limit/);
    await page.getByLabel("LDtk level").fill("Cave");
    await sandbox.press("Open only that level");
    await expectRow(sandbox, "wide.ldtk", [null, 1, 1]);
    await page.locator("#map-level").selectOption("Far");
    await page.locator("#map-warnings").getByText("has several values").waitFor();
    await expectRow(sandbox, "wide.ldtk", [1, null, null]);
  });

  scenario("nothing without an error in sight that names the file", async (sandbox, page) => {
    await page.setViewportSize({ width: 900, height: 380 });
    write(sandbox.root, { "last.tmx": "<map" });
    const attempts = {
      "last.tmx": () => sandbox.press("last.tmx"),
      "old.flownav": () => pick(page, { "old.flownav": "not a save" }),
      "notes.txt": () => pick(page, { "notes.txt": "Dear diary" }),
      "t.tsx": () => pick(page, { "t.tsx": tileset(0) }),
    };
    for (const [name, attempt] of Object.entries(attempts)) {
      await sandbox.press("Open map");
      await attempt();
      await complains(sandbox, new RegExp(name));
      const onTop = await page.locator("#open-error").evaluate((error) => {
        const { x, y } = error.getBoundingClientRect();
        return document.elementFromPoint(x + 4, y + 4) === error;
      });
      assert.ok(onTop, name);
      await page.keyboard.press("Escape");
    }
  });
});

// The sandbox in a real browser. Usage: node sandbox.test.js PROGRAM
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "node:test";
import { until } from "./browser.js";
import {
  costAt,
  expectPageHasTheCells,
  expectSameReplay,
  picked,
  program,
  useBrowser,
} from "./scenario.js";

const MARKUP = '<img src=x onerror="document.title=1"><b>Keep</b>';
const WALLED_MAP = `type octile\nheight 8\nwidth 12\nmap\n${".....@......\n".repeat(7)}............\n`;

/** Its tiles are 16 pixels, and its tileset is a file of its own. */
const TILED_MAP = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  width: 20,
  height: 10,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, source: "tiles.tsj" }],
  layers: [
    {
      type: "tilelayer",
      name: "Walls",
      width: 20,
      height: 10,
      data: Array.from({ length: 200 }, (_, i) => Number(i % 20 === 15 && i < 140)),
    },
    {
      type: "objectgroup",
      name: "Obstacles",
      objects: [
        {
          id: 1,
          name: MARKUP,
          x: 64,
          y: 64,
          width: 64,
          height: 32,
          properties: [{ name: "note", type: "string", value: MARKUP }],
        },
      ],
    },
  ],
});
const TILESET = JSON.stringify({
  type: "tileset",
  name: "tiles",
  tilewidth: 16,
  tileheight: 16,
  tilecount: 1,
  columns: 1,
});

describe("the sandbox", () => {
  const scenario = useBrowser();

  scenario("sends units round a painted wall, and the scenario replays", async (sandbox, page) => {
    await sandbox.pickScene("Empty field");
    await sandbox.choose("Tool", "Wall");
    await sandbox.drag([48.5, 0.5], [48.5, 40.5]);
    for (let row = 0; row <= 40; ++row) assert.equal(await costAt(sandbox, [48, row]), null);
    await sandbox.choose("Tool", "Units");
    await sandbox.click([36, 22]);
    await sandbox.choose("Unit size", "Large");
    await sandbox.choose("Number of units", /^×1$/);
    await sandbox.click([28, 22]);
    await sandbox.click([10, 60]);
    await sandbox.choose("Tool", "Select");
    await sandbox.drag([22, 14], [44, 30]);
    assert.match(await sandbox.text("hint"), /send 11 units/);
    await sandbox.click([62, 20], "right");
    await sandbox.choose("Speed", "4×");
    await until("all have arrived", async () => {
      const { states } = await sandbox.run({ op: "agent_arrays" });
      return states.filter((state) => state === "arrived").length === 11;
    });
    await sandbox.press("Pause");

    const { agents } = await sandbox.run({ op: "agents" });
    assert.deepEqual([agents[11].state, agents.pop().position.map(Math.round)], ["idle", [10, 60]]);
    for (const {
      position: [x, y],
    } of agents)
      assert.ok(Math.hypot(x - 62, y - 20) < 7, `${x}, ${y}`);
    const large = agents[10].position;
    await until(
      "the large one is drawn there",
      async () => (await sandbox.colorAt("live", large))[3] === 255,
    );
    await page.reload();
    await sandbox.settle();
    const commands = await expectSameReplay(sandbox);

    // Tick by tick, the replay shows where each one crossed the line of the wall.
    const watched = commands.flatMap((command) =>
      command.op === "step"
        ? Array(command.ticks)
            .fill([{ op: "step" }, { op: "agents" }])
            .flat()
        : command,
    );
    const input = watched.map((command) => JSON.stringify(command)).join("\n");
    const crossings = new Map();
    for (const line of execFileSync(program, ["run", "-"], { input, maxBuffer: 2 ** 28 })
      .toString()
      .trim()
      .split("\n")) {
      for (const { id, position } of JSON.parse(line).agents ?? []) {
        if (position[0] > 48.5 && !crossings.has(id)) crossings.set(id, position[1]);
      }
    }
    assert.equal(crossings.size, 11);
    for (const y of crossings.values()) assert.ok(y > 42, `one crossed at ${y}`);
  });

  scenario("undoes and redoes strokes, buildings and units", async (sandbox, page) => {
    const look = async () => ({
      cost: (await sandbox.run({ op: "cells" })).cost,
      units: (await sandbox.run({ op: "agent_arrays" })).positions.sort(),
    });
    const stages = [await look()];
    for (const [tool, action] of [
      ["Mud", () => sandbox.drag([10.5, 20.5], [40.5, 20.5])],
      ["Road", () => sandbox.drag([20.5, 10.5], [20.5, 30.5])],
      ["Erase", () => sandbox.click([30.5, 20.5])],
      ["Building", () => sandbox.click([60, 40])],
      ["Select", () => sandbox.drag([60, 40], [70, 50])],
      ["Units", () => sandbox.click([20, 50])],
      ["Select", () => sandbox.press("Delete")],
    ]) {
      await sandbox.choose("Tool", tool);
      await action();
      stages.push(await look());
      assert.notDeepEqual(stages.at(-1), stages.at(-2), tool);
    }
    const cells = [
      [12, 20],
      [20, 20],
      [30, 20],
      [60, 40],
      [70, 50],
    ];
    assert.deepEqual(await Promise.all(cells.map((cell) => costAt(sandbox, cell))), [
      4,
      0.5,
      1,
      1,
      null,
    ]);
    await expectPageHasTheCells(sandbox);

    for (const stage of stages.slice(0, -1).reverse()) {
      await page.keyboard.press("Control+z");
      await sandbox.settle();
      assert.deepEqual(await look(), stage);
    }
    assert.ok(await page.locator("#undo").isDisabled());
    for (const stage of stages.slice(1)) {
      await sandbox.press("Redo");
      assert.deepEqual(await look(), stage);
    }
    await expectPageHasTheCells(sandbox);
    await expectSameReplay(sandbox);
  });

  scenario(
    "shows the lazy work of each single step, whatever the overlays solve",
    async (sandbox, page) => {
      // A straight way would need no field.
      const mud = { type: "rect", cell: [15, 14], size: [1, 5], cost: 3 };
      await sandbox.run({ op: "edit", edits: [mud] });
      await sandbox.press("Step");
      await sandbox.choose("Tool", "Units");
      await sandbox.click([8, 16]);
      await sandbox.click([22, 16], "right");
      assert.ok(
        await sandbox.inspect(({ overlay }) => overlay.sheet.survey.costs.every(Number.isFinite)),
      );
      assert.equal((await sandbox.run({ op: "stats" })).tiles_solved, 0);

      const { tick } = await sandbox.run({ op: "hash" });
      await sandbox.press("Step");
      assert.equal(await sandbox.text("tick"), (tick + 1).toLocaleString("en"));
      assert.ok(Number(await sandbox.text("solved")) > 0);
      const { milliseconds } = await sandbox.run({ op: "tick_times" });
      assert.equal(await sandbox.text("routes-time"), milliseconds.routes.toFixed(2));
      assert.match(await sandbox.text("terrain-bytes"), /^[1-9]\d* KiB$/);
      assert.ok((await sandbox.colorAt("live", [28, 28]))[3] > 0);
      assert.equal((await sandbox.colorAt("live", [80, 56]))[3], 0);

      await sandbox.choose("Tool", "Wall");
      // Any more, and solving so small a field afresh would be cheaper than repairing it.
      await sandbox.choose("Brush", /^1$/);
      await sandbox.click([1.5, 30.5]);
      await sandbox.press("Step");
      assert.ok(Number(await sandbox.text("repaired")) > 0);
      await page.locator("#show-work").uncheck();
      await sandbox.hover([80, 60]);
      assert.equal((await sandbox.colorAt("live", [28, 28]))[3], 0);
    },
  );

  scenario("colours regions by unit size, and costs", async (sandbox, page) => {
    await sandbox.run({ op: "block", cell: [48, 2], size: [1, 70] });
    await sandbox.run({ op: "set_cost", cell: [0, 0], size: [20, 20], cost: 16 });
    await page.locator("#show-regions").check();
    await sandbox.settle();
    const sides = () =>
      Promise.all([sandbox.colorAt("map", [30.5, 40.5]), sandbox.colorAt("map", [70.5, 40.5])]);
    assert.deepEqual(...(await sides()));
    await sandbox.choose("Unit size of the arrows and regions", /^L$/);
    await sandbox.settle();
    assert.notDeepEqual(...(await sides()));

    assert.ok((await sandbox.colorAt("map", [10.5, 10.5]))[0] < 130);
    await page.locator("#show-costs").check();
    await sandbox.settle();
    assert.ok((await sandbox.colorAt("map", [10.5, 10.5]))[0] > 190);
  });

  scenario("gives orders with the chosen formation and pace", async (sandbox, page) => {
    await sandbox.press("Step");
    await sandbox.choose("Tool", "Units");
    await sandbox.click([20, 36]);
    const send = async (goal) => {
      await sandbox.click(goal, "right");
      const { order } = await sandbox.run({ op: "agent", id: 1 });
      return [order.formation?.shape, order.match_speed];
    };
    assert.deepEqual(await send([30, 36]), [undefined, false]);
    await page.getByLabel("Match speed").check();
    assert.deepEqual(await send([32, 36]), [undefined, true]);
    await page.getByLabel("Match speed").uncheck();
    for (const [label, shape] of [
      ["Box", "box"],
      ["Column", "column"],
      ["Wedge", "wedge"],
      ["As they stand", "kept"],
      ["Line", "line"],
    ]) {
      await page.getByLabel("Formation").selectOption({ label });
      assert.deepEqual(await send([60, 36]), [shape, false]);
    }

    await sandbox.run({ op: "step", ticks: 400 });
    const { positions } = await sandbox.run({ op: "agent_arrays" });
    const [depth, width] = [0, 1].map((axis) => {
      const places = positions.map((position) => position[axis]);
      return Math.max(...places) - Math.min(...places);
    });
    assert.ok(width > 3 * depth, `the line is ${width} wide and ${depth} deep`);
    await expectSameReplay(sandbox);
  });

  scenario("shows the delays and the plugs of traffic", async (sandbox, page) => {
    // The door at row 20 is held by an enemy, and the one at row 40 is too narrow for so many.
    await sandbox.run({ op: "block", cell: [48, 0], size: [2, 72] });
    for (const row of [20, 40]) await sandbox.run({ op: "unblock", cell: [48, row], size: [2, 2] });
    const add = (positions, radius, team) =>
      sandbox.run({ op: "add_agents", positions, radius, speed: 4, team });
    await add([[49, 21]], 0.95, 1);
    const places = Array.from({ length: 150 }, (_, i) => [30 + (i % 10), 20 + Math.floor(i / 10)]);
    const { ids } = await add(places, 0.4, 0);
    await sandbox.run({ op: "move", agents: ids, goal: [80, 21] });
    await sandbox.run({ op: "step", ticks: 200 });
    await page.locator("#show-work").uncheck();
    await page.getByLabel("Traffic").check();
    await sandbox.hover([48.5, 20.5]);
    assert.match(await sandbox.text("inspector"), /plugged$/);
    await sandbox.hover([46.5, 39.5]);
    assert.match(await sandbox.text("inspector"), /traffic ×[1-4]\.\d\d$/);
    await sandbox.hover([10.5, 60.5]);
    assert.equal(await sandbox.text("inspector"), "Cell 10, 60 · cost 1");

    // The enemy itself is light blue.
    const isMagenta = async () => {
      const [red, green] = await sandbox.colorAt("live", [48.5, 21]);
      return red > 2 * green;
    };
    assert.ok(await isMagenta());
    await page.getByLabel("Traffic").uncheck();
    await sandbox.settle();
    assert.ok(!(await isMagenta()));
  });

  scenario(
    "counts the units in each state, and colours them as its legend says",
    async (sandbox, page) => {
      await sandbox.run({ op: "block", cell: [48, 0], size: [1, 72] });
      const positions = Array.from({ length: 10 }, (_, i) => [10, 6 + 6 * i]);
      await sandbox.run({ op: "add_agents", positions, radius: 1.4, speed: 9 });
      // The last three are external, and nobody moves them.
      const states = ["idle", "arrived", "arrived", "unreachable", "unreachable", "unreachable"];
      states.push("moving", "stuck", "stuck", "stuck");
      for (const [i, state] of states.entries()) {
        const [agents, y] = [[i + 1], positions[i][1]];
        if (state === "stuck") await sandbox.run({ op: "update_agent", id: i + 1, external: true });
        if (state === "moving") await sandbox.run({ op: "set_speed", agents, speed: 0.5 });
        const goal = [state === "unreachable" ? 60 : 40, y];
        if (state !== "idle") await sandbox.run({ op: "move", agents, goal });
      }
      await sandbox.run({ op: "step", ticks: 400 });
      const { agents } = await sandbox.run({ op: "agents" });
      assert.deepEqual(
        agents.map(({ state }) => state),
        states,
      );
      await page.locator("#show-work").uncheck();
      await sandbox.settle();
      assert.equal(await sandbox.text("unit-total"), "10");

      // Behind the mark of its heading.
      const colorOf = async (state) => {
        const [x, y] = agents[states.indexOf(state)].position;
        return `rgb(${(await sandbox.colorAt("live", [x - 0.8, y])).slice(0, 3).join(", ")})`;
      };
      const chipOf = (state) =>
        page.locator(`#${state}-chip`).evaluate((chip) => chip.style.background);
      const expectLegend = async (colors) => {
        const seen = new Set();
        for (const state of new Set(states)) {
          const count = states.filter((each) => each === state).length;
          assert.equal(await sandbox.text(`${state}-count`), `${count}`);
          await until(`${state} has its colour`, async () =>
            (await chipOf(state)).includes(await colorOf(state)),
          );
          seen.add(await colorOf(state));
        }
        assert.equal(seen.size, colors);
      };
      await expectLegend(3);
      await sandbox.choose("Colour by", "State");
      await sandbox.settle();
      await expectLegend(5);
    },
  );

  scenario("shows and edits the chosen profile, wherever the view is", async (sandbox, page) => {
    await sandbox.pickScene("River");
    await page.getByLabel("Profile").selectOption("1: Boats");
    await sandbox.hover([30.5, 90.5]);
    await expectPageHasTheCells(sandbox, 1);
    const view = () => sandbox.inspect(({ app }) => ({ ...app.camera }));
    const fitted = await view();
    await page.mouse.wheel(0, -400);
    await until("it has zoomed in", async () => (await view()).zoom > 2 * fitted.zoom);
    assert.match(await sandbox.text("inspector"), /Cell 30, 90 · blocked/);
    const zoomed = await view();
    await sandbox.drag([30, 90], [40, 90], "right");
    assert.equal(Math.round(zoomed.center.x - (await view()).center.x), 10);

    for (const tool of ["Erase", "Mud"]) {
      await sandbox.choose("Tool", tool);
      await sandbox.click([30.5, 90.5]);
    }
    assert.deepEqual(
      [await costAt(sandbox, [30, 90], 0), await costAt(sandbox, [30, 90], 1)],
      [1, 4],
    );
  });

  scenario(
    "starts with a built-in scene, and runs them all",
    async (sandbox, page) => {
      assert.equal(await sandbox.text("title"), "Valley");
      for (const name of await page.locator("#scene option:not([hidden])").allTextContents()) {
        await sandbox.pickScene(name);
        assert.equal(await sandbox.text("title"), name);
        await until("it has ticked", async () => (await sandbox.run({ op: "hash" })).tick > 0);
        await sandbox.press("Pause");
        const { states } = await sandbox.run({ op: "agent_arrays" });
        assert.ok(!states.includes("idle") && !states.includes("unreachable"), name);
        if (name !== "Ten thousand") continue;
        assert.equal(await sandbox.text("unit-total"), "10,000");
        assert.equal(await sandbox.text("size"), "1024 × 1024");
        const lit = await page.locator("#live").evaluate((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((value, i) => i % 4 === 3 && value > 128).length;
        });
        assert.ok(lit > 5000, `the units cover ${lit} pixels`);
        assert.ok((await sandbox.inspect(({ app }) => app.world.frame.bytes)) < 10000 * 16);
        await expectSameReplay(sandbox);
      }
    },
    () => [],
  );

  scenario(
    "shows a map too large to hold whole, cell by cell when zoomed in",
    async (sandbox, page) => {
      await sandbox.run({ op: "create", width: 16384, height: 9000 });
      await sandbox.run({ op: "block", cell: [12001, 7001] });
      await sandbox.settle();
      await sandbox.hover([12001, 7001]);
      await until("it has zoomed in", async () => {
        await page.mouse.wheel(0, -600);
        await sandbox.hover([12001.5, 7001.5]);
        return sandbox.inspect(({ app }) => app.camera.zoom > 8);
      });
      await sandbox.hover([12001.5, 7001.5]);
      assert.equal(await sandbox.text("inspector"), "Cell 12001, 7001 · blocked");
    },
  );

  scenario(
    "replays and saves a map that the service started with",
    async (sandbox) => {
      assert.equal(await sandbox.text("size"), "12 × 8");
      await sandbox.choose("Tool", "Units");
      await sandbox.click([2.5, 2.5]);
      assert.equal((await sandbox.run({ op: "hash" })).tick, 0);
      await sandbox.click([9.5, 2.5], "right");
      await until(
        "the order has started it",
        async () => (await sandbox.run({ op: "hash" })).tick > 0,
      );
      await sandbox.press("Step");
      rmSync(join(sandbox.root, "walled.map"));
      await expectSameReplay(sandbox);

      const { hash } = await sandbox.run({ op: "hash" });
      copyFileSync(await sandbox.download("Save"), join(sandbox.root, "world.flownav"));
      assert.equal((await sandbox.run({ op: "load", path: "world.flownav" })).hash, hash);
    },
    (root) => {
      writeFileSync(join(root, "walled.map"), WALLED_MAP);
      return [join(root, "walled.map")];
    },
  );

  scenario("opens a map under the root, and keeps its names as text", async (sandbox, page) => {
    const folder = "<i>maps";
    const file = "<img src=x>.tmj";
    mkdirSync(join(sandbox.root, folder));
    writeFileSync(join(sandbox.root, folder, file), TILED_MAP);
    writeFileSync(join(sandbox.root, folder, "tiles.tsj"), TILESET);
    await sandbox.press("Open map");
    await sandbox.press(`${folder}/`);
    await sandbox.press(file);

    assert.equal(await sandbox.text("title"), file);
    await expectPageHasTheCells(sandbox);
    await sandbox.hover([6, 5]);
    const lines = (await sandbox.text("inspector")).split("\n");
    assert.ok(lines[0].startsWith(MARKUP) && lines.includes(`note: ${MARKUP}`), lines.join("\n"));
    assert.equal(
      await page.locator("#inspector *, #title *, #open-error *, #listing button *").count(),
      0,
    );
    assert.equal(await page.title(), "flownav sandbox");
    await assert.rejects(
      page.evaluate(() => document.createRange().createContextualFragment("<b>")),
      /TrustedHTML/,
    );
    sandbox.faults = sandbox.faults.filter((fault) => !/Trusted/.test(fault));

    await sandbox.drag([6, 5], [9, 7]);
    assert.deepEqual([await costAt(sandbox, [4, 4]), await costAt(sandbox, [10, 7])], [1, null]);
    await sandbox.press("Step");
    await expectSameReplay(sandbox);
  });

  scenario("opens a map and a save from the user's disk", async (sandbox, page) => {
    await sandbox.choose("Tool", "Units");
    await sandbox.click([20, 20]);
    const { hash } = await sandbox.run({ op: "hash" });
    const save = readFileSync(await sandbox.download("Save"));

    await sandbox.press("Open map");
    await page.locator("#files").setInputFiles([picked("keep.tmj", TILED_MAP)]);
    assert.match(await until("it complains", () => sandbox.text("open-error")), /tiles\.tsj/);
    await page
      .locator("#files")
      .setInputFiles([picked("tiles.tsj", TILESET), picked("keep.tmj", TILED_MAP)]);
    await until("the map is shown", async () => (await sandbox.text("size")) === "20 × 10");
    assert.equal(await costAt(sandbox, [15, 3]), null);
    assert.deepEqual(readdirSync(sandbox.root), []);
    await sandbox.press("Step");
    await expectSameReplay(sandbox);

    await sandbox.press("Open map");
    await page.locator("#files").setInputFiles([picked("world.flownav", save)]);
    await until("the save is shown", async () => (await sandbox.text("title")) === "world.flownav");
    await sandbox.press("Step");
    const [first] = await expectSameReplay(sandbox);
    assert.equal((await sandbox.run(first)).hash, hash);
  });

  scenario("says when the service is gone", async (sandbox, page) => {
    await sandbox.stopService();
    assert.equal(sandbox.service.exitCode, 0);
    await page.locator("#offline").waitFor();
  });
});

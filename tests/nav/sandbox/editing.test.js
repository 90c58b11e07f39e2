// The tools do what a player expects. Usage: node editing.test.js PROGRAM
import assert from "node:assert/strict";
import { describe } from "node:test";
import { costAt, useBrowser } from "./scenario.js";

const positionsOf = async (sandbox) => (await sandbox.run({ op: "agent_arrays" })).positions;
const placesOfBuildings = async (sandbox) =>
  (await sandbox.run({ op: "obstacles" })).obstacles.map(({ position }) => position);
const selected = (sandbox) => sandbox.inspect(({ app }) => app.world.units.selectedIds());

async function hit(sandbox, key) {
  await sandbox.page.keyboard.press(key);
  await sandbox.settle();
}

/** Hits `key` halfway through a drag. */
async function dragAndHit(sandbox, [from, middle, to], key) {
  await sandbox.hover(from);
  await sandbox.page.mouse.down();
  await sandbox.hover(middle);
  await hit(sandbox, key);
  await sandbox.hover(to);
  await sandbox.page.mouse.up();
  await sandbox.settle();
}

describe("in the sandbox", () => {
  const scenario = useBrowser();

  scenario("Delete after placing a building removes that building", async (sandbox) => {
    await sandbox.choose("Tool", "Units");
    await sandbox.click([20, 30]);
    await sandbox.choose("Tool", "Building");
    await sandbox.page.mouse.click(...(await sandbox.pixelOf([60, 40])));
    await hit(sandbox, "Delete");
    await hit(sandbox, "Delete");
    assert.deepEqual(await placesOfBuildings(sandbox), []);
    assert.equal((await positionsOf(sandbox)).length, 10);
  });

  scenario("units on a bridge can be clicked and boxed", async (sandbox) => {
    const shape = { type: "rectangle", width: 30, height: 12 };
    await sandbox.run({ op: "add_obstacle", position: [48, 36], shape, deck: true });
    await sandbox.settle();
    await sandbox.drag([48, 36], [48, 38]);
    assert.deepEqual(await placesOfBuildings(sandbox), [[48, 38]]);
    const positions = [44, 50].map((x) => [x, 38]);
    await sandbox.run({ op: "add_agents", positions, radius: 0.9, speed: 1 });
    await sandbox.settle();
    await sandbox.click([50, 38]);
    assert.deepEqual(await selected(sandbox), [2]);
    await sandbox.drag([40, 35], [54, 41]);
    assert.deepEqual(await selected(sandbox), [1, 2]);
    await sandbox.click([58, 38]);
    await sandbox.drag([58, 38], [58, 40]);
    assert.deepEqual(await placesOfBuildings(sandbox), [[48, 40]]);
  });

  scenario("a building stays on the map", async (sandbox) => {
    await sandbox.choose("Tool", "Building");
    await sandbox.click([10, 20]);
    await sandbox.drag([10, 20], [-8, 20]);
    assert.deepEqual(await placesOfBuildings(sandbox), [[1, 20]]);
    await sandbox.drag([1, 20], [110, 73]);
    assert.deepEqual(await placesOfBuildings(sandbox), [[95, 71]]);
  });

  scenario("mud and roads leave walls standing", async (sandbox) => {
    await sandbox.run({ op: "block", cell: [48, 0], size: [1, 72] });
    for (const [tool, row, cost] of [
      ["Mud", 20, 4],
      ["Road", 40, 0.5],
    ]) {
      await sandbox.choose("Tool", tool);
      await sandbox.drag([40.5, row + 0.5], [56.5, row + 0.5]);
      const costs = await Promise.all([47, 48, 49].map((x) => costAt(sandbox, [x, row])));
      assert.deepEqual(costs, [cost, null, cost]);
    }
  });

  scenario("a spawn lands on the side of the click", async (sandbox) => {
    // A wall with a slit that only small units fit, and a diagonal one.
    await sandbox.run({ op: "block", cell: [30, 0], size: [1, 72] });
    const diagonal = Array.from({ length: 40 }, (_, i) => ({
      op: "block",
      cell: [50 + i, 20 + i],
    }));
    for (const command of diagonal) await sandbox.run(command);
    await sandbox.choose("Tool", "Units");
    for (const [size, count, at, isOnSide] of [
      ["Small", /^×100$/, [29.9, 36.5], ([x]) => x < 30],
      ["Small", /^×100$/, [71.5, 40.5], ([x, y]) => x - y > 30],
      ["Large", /^×10$/, [31.5, 36.5], ([x]) => x > 31],
    ]) {
      if (size === "Large") await sandbox.run({ op: "unblock", cell: [30, 36] });
      await sandbox.choose("Unit size", size);
      await sandbox.choose("Number of units", count);
      await sandbox.settle();
      await sandbox.click(at);
      const positions = await positionsOf(sandbox);
      assert.match(`×${positions.length}`, count);
      assert.deepEqual(positions.filter(isOnSide), positions);
      await hit(sandbox, "Delete");
    }
  });

  scenario("undo and Delete end a drag, and the history holds", async (sandbox, page) => {
    const look = async () => [
      await placesOfBuildings(sandbox),
      (await sandbox.run({ op: "cells" })).cost,
    ];
    const way = [20, 40, 60].map((x) => [x, 30]);
    const empty = await look();
    await sandbox.choose("Tool", "Building");
    await sandbox.click(way[0]);
    const built = await look();
    await dragAndHit(sandbox, way, "Control+z");
    assert.deepEqual(await look(), built);
    await dragAndHit(sandbox, way, "Delete");
    assert.deepEqual(await look(), empty);
    await hit(sandbox, "Control+z");
    assert.deepEqual(await placesOfBuildings(sandbox), [way[1]]);
    await hit(sandbox, "Control+z");
    await sandbox.choose("Tool", "Wall");
    await dragAndHit(sandbox, way, "Control+z");
    assert.deepEqual(await look(), built);
    await hit(sandbox, "Control+z");
    assert.deepEqual(await look(), empty);
    assert.ok(await page.locator("#undo").isDisabled());
  });

  scenario("a right-click that drifts still gives the order", async (sandbox, page) => {
    await sandbox.press("Step");
    await sandbox.choose("Tool", "Units");
    await sandbox.click([20, 30]);
    const view = () => sandbox.inspect(({ app }) => app.camera.key());
    const before = await view();
    const [x, y] = await sandbox.pixelOf([60, 30]);
    await page.mouse.move(x, y);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(x + 12, y - 9, { steps: 3 });
    await page.mouse.up({ button: "right" });
    await sandbox.settle();
    assert.equal((await sandbox.run({ op: "agent", id: 1 })).state, "moving");
    assert.equal(await view(), before);
  });

  scenario("all of Valley's crowd can be ordered out of its goal", async (sandbox) => {
    await sandbox.pickScene("Valley");
    await sandbox.press("Pause");
    await sandbox.run({ op: "step", ticks: 1200 });
    await sandbox.press("Select all");
    await sandbox.click([30, 120], "right");
    await sandbox.run({ op: "step", ticks: 900 });
    const left = (await positionsOf(sandbox)).filter(([x, y]) => Math.hypot(x - 160, y - 43) < 30);
    assert.deepEqual(left, []);
  });

  scenario("each profile's arrows lead to its own goal", async (sandbox, page) => {
    await sandbox.pickScene("River");
    await sandbox.press("Pause");
    const goalOf = async (profile) => {
      await page.getByLabel("Profile").selectOption(profile);
      await sandbox.settle();
      return sandbox.inspect(({ app: { goal } }) => goal && [goal.x, goal.y].map(Math.floor));
    };
    assert.deepEqual(await goalOf("1: Boats"), [80, 118]);
    assert.equal(await goalOf("2"), null);
    assert.deepEqual(await goalOf("0: Infantry"), [134, 62]);
    await sandbox.drag([8, 30], [40, 58]);
    await sandbox.click([30.5, 90.5], "right");
    assert.deepEqual(await goalOf("1: Boats"), [80, 118]);
    assert.deepEqual(await goalOf("0: Infantry"), [30, 90]);
  });
});

// Fog of war on the page. Usage: node fog.test.js PROGRAM
import assert from "node:assert/strict";
import { describe } from "node:test";
import { expectSameReplay, useBrowser } from "./scenario.js";

const darknessAt = async (sandbox, point) => (await sandbox.colorAt("live", point))[3];

describe("fog of war", () => {
  const scenario = useBrowser();

  scenario(
    "is dark where unseen and dim where explored, and hides enemies",
    async (sandbox, page) => {
      await page.locator("#show-work").uncheck();
      await sandbox.choose("Tool", "Units");
      await sandbox.choose("Number of units", /^×1$/);
      await sandbox.click([20.5, 20.5]);
      await sandbox.choose("Tool", "Select");
      const enemy = { positions: [[30.5, 20.5]], radius: 1.4, speed: 1, team: 1, sight_range: 4 };
      await sandbox.run({ op: "add_agents", ...enemy });
      await page.getByLabel("Fog").check();
      await sandbox.press("Step");
      assert.equal(await darknessAt(sandbox, [26.5, 24.5]), 0);
      assert.equal(await darknessAt(sandbox, [60.5, 20.5]), 245);
      assert.equal(await darknessAt(sandbox, [30.5, 20.5]), 255);

      const wall = { cell: [24, 5], size: [1, 30] };
      await sandbox.run({ op: "block", ...wall });
      await sandbox.hover([26.5, 24.5]);
      assert.equal(await darknessAt(sandbox, [26.5, 24.5]), 150);
      assert.equal(await darknessAt(sandbox, [30.5, 20.5]), 150);
      assert.match(await sandbox.text("inspector"), /explored$/);

      await page.getByLabel("Seen by team").selectOption("1");
      await sandbox.settle();
      assert.equal(await darknessAt(sandbox, [20.5, 20.5]), 245);
      assert.equal(await darknessAt(sandbox, [33.5, 20.5]), 0);
      await page.getByLabel("Fog").uncheck();
      await sandbox.settle();
      assert.equal(await darknessAt(sandbox, [60.5, 20.5]), 0);
    },
  );

  scenario("draws water apart from walls, and a wall painted on it hides", async (sandbox) => {
    const lake = { type: "rect", cell: [30, 20], size: [20, 20], blocked: true, see_through: true };
    await sandbox.run({ op: "edit", edits: [lake] });
    await sandbox.run({ op: "block", cell: [60, 20], size: [20, 20] });
    await sandbox.settle();
    const wall = await sandbox.colorAt("map", [70.5, 30.5]);
    assert.notDeepEqual(await sandbox.colorAt("map", [40.5, 30.5]), wall);
    await sandbox.choose("Tool", "Wall");
    await sandbox.click([40.5, 30.5]);
    assert.equal((await sandbox.run({ op: "cell", cell: [40, 30] })).opaque, true);
    assert.deepEqual(await sandbox.colorAt("map", [40.5, 30.5]), wall);
  });

  scenario("has a scene that turns it on, and replays", async (sandbox, page) => {
    await sandbox.pickScene("Fog of war");
    await sandbox.press("Pause");
    assert.ok(await page.getByLabel("Fog").isChecked());
    await sandbox.run({ op: "step", ticks: 200 });
    await sandbox.settle();
    const { states } = await sandbox.run({ op: "vision", team: 0 });
    const shown = await sandbox.inspect(({ app }) =>
      Array.from({ length: 144 * 96 }, (_, i) =>
        app.world.fog.describe(i % 144, Math.floor(i / 144)),
      ),
    );
    assert.deepEqual(shown, states);
    assert.equal(new Set(states).size, 3);
    await expectSameReplay(sandbox);
    await sandbox.pickScene("Maze");
    assert.ok(!(await page.getByLabel("Fog").isChecked()));
  });
});

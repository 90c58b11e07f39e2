// The scene with links. Usage: node links.test.js PROGRAM
import assert from "node:assert/strict";
import { describe } from "node:test";
import { until } from "./browser.js";
import { useBrowser } from "./scenario.js";

const MIDSTREAM = [42, 26.5];
const showsLink = async (sandbox) => {
  const [red, green, blue] = await sandbox.colorAt("map", MIDSTREAM);
  return red > 170 && blue > 210 && green < 170;
};

describe("the sandbox's links", () => {
  const scenario = useBrowser();

  scenario("carry all of their scene's units to the goal", async (sandbox) => {
    await sandbox.pickScene("Links");
    await sandbox.press("Pause");
    await sandbox.run({ op: "step", ticks: 2400 });
    const { agents } = await sandbox.run({ op: "agents" });
    assert.deepEqual([...new Set(agents.map(({ state }) => state))], ["arrived"]);
  });

  scenario("are drawn until they are removed", async (sandbox) => {
    await sandbox.pickScene("Links");
    await sandbox.press("Pause");
    await until("the ferry is drawn", () => showsLink(sandbox));
    await sandbox.run({ op: "remove_link", id: 1 });
    await sandbox.press("Step");
    await until("the ferry is gone", async () => !(await showsLink(sandbox)));
  });
});

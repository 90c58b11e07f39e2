// The page loses nothing without a word. Usage: node keeping.test.js PROGRAM
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe } from "node:test";
import { until } from "./browser.js";
import { costAt, picked, program, useBrowser } from "./scenario.js";

const hashOf = async (sandbox) => (await sandbox.run({ op: "hash" })).hash;
const tickOf = async (sandbox) => (await sandbox.run({ op: "hash" })).tick;
const shows = (sandbox, id, text) =>
  until(`${id} says ${text}`, async () => (await sandbox.text(id)) === text);

/** Returns the hash, once the page has had its turn to take a copy. */
async function paintWall(sandbox) {
  await sandbox.choose("Tool", "Wall");
  await sandbox.click([30.5, 60.5]);
  await until("there is a copy", () => sandbox.inspect(({ app }) => !app.keeper.due));
  await sandbox.settle();
  return hashOf(sandbox);
}

async function restart(sandbox, signal) {
  await sandbox.stopService(signal);
  await sandbox.page.locator("#offline").waitFor();
  await sandbox.serve(program);
}

describe("the sandbox keeps", () => {
  const scenario = useBrowser();

  scenario("a world through restarts of the service, and a reload", async (sandbox, page) => {
    await sandbox.pickScene("Four gates");
    await sandbox.press("Pause");
    const hash = await paintWall(sandbox);
    for (const signal of ["SIGKILL", "SIGINT"]) {
      await restart(sandbox, signal);
      if (signal === "SIGINT") await page.reload();
      await page.locator("#offer").waitFor();
      assert.match(await sandbox.text("offer-text"), /restarted, and lost “Four gates”/);
      await assert.rejects(hashOf(sandbox), /no world/);
      await sandbox.press("Bring it back");
      assert.equal(await hashOf(sandbox), hash);
      assert.equal(await sandbox.text("title"), "Four gates");
      assert.equal(await sandbox.text("paused"), "Paused");
      assert.ok(await page.locator("#offer").isHidden());
    }

    await restart(sandbox);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download it" }).click(),
    ]);
    await sandbox.press("Discard it");
    assert.equal(await sandbox.text("title"), "Valley");
    await restart(sandbox);
    await page.locator("#offline").waitFor({ state: "hidden" });
    await sandbox.settle();
    assert.ok(await page.locator("#offer").isHidden());
    const data = readFileSync(await download.path(), "base64");
    assert.equal((await sandbox.run({ op: "load", data })).hash, hash);
  });

  scenario("an edited world until the user lets it go", async (sandbox, page) => {
    const hash = await paintWall(sandbox);
    const attempts = [
      () => page.getByLabel("Scene", { exact: true }).selectOption({ value: "Maze" }),
      async () => {
        await page.locator("#open").focus();
        await page.keyboard.press("Shift+Tab");
        await page.keyboard.press("ArrowDown");
      },
      () => page.locator("#files").setInputFiles([picked("tiny.csv", "0,1\n0,0\n")]),
      async () => {
        await page.reload();
        await sandbox.settle();
        await attempts[0]();
      },
    ];
    for (const attempt of attempts) {
      await attempt();
      await sandbox.press("Keep it");
      assert.equal(await hashOf(sandbox), hash);
    }
    await attempts[0]();
    const data = readFileSync(await sandbox.download("Save it, then replace it"), "base64");
    await shows(sandbox, "title", "Maze");
    assert.ok(await page.locator("#offer").isHidden());

    // Orders and time are no edits.
    await sandbox.press("Select all");
    await sandbox.click([20, 12], "right");
    await sandbox.pickScene("Empty field");
    assert.equal(await sandbox.text("title"), "Empty field");
    assert.equal((await sandbox.run({ op: "load", data })).hash, hash);
  });

  scenario("a world from another tab, and from a program", async (sandbox, page) => {
    const hash = await paintWall(sandbox);
    const tab = await sandbox.openTab();
    await tab.pickScene("Empty field");
    await tab.page.locator("#ask-dialog").waitFor();
    assert.equal(await hashOf(sandbox), hash);
    await tab.press("Replace it");
    await tab.page.close();
    await shows(sandbox, "title", "Empty field");
    for (let i = 0; i < 2; ++i) {
      await page.locator("#offer").waitFor();
      assert.match(await sandbox.text("offer-text"), /Another tab or program/);
      await sandbox.press("Bring it back");
      assert.equal(await hashOf(sandbox), hash);
      assert.equal(await costAt(sandbox, [30, 60]), null);
      await sandbox.run({ op: "create", width: 5, height: 5 });
    }
  });

  scenario("the paused state true, whoever sends the steps", async (sandbox) => {
    await shows(sandbox, "paused", "Paused");
    await until("it sees the program's steps", async () => {
      await sandbox.run({ op: "step" });
      return (await sandbox.text("paused")) === "Another program is stepping it";
    });
    await shows(sandbox, "paused", "Paused");

    const tab = await sandbox.openTab();
    await tab.press("Run");
    await shows(sandbox, "paused", "Running in another tab");
    await sandbox.press("Pause");
    await shows(tab, "paused", "Paused");
    await shows(sandbox, "paused", "Paused");
    const tick = await tickOf(sandbox);
    await Promise.all([sandbox.settle(), tab.settle()]);
    assert.equal(await tickOf(sandbox), tick);
    await tab.page.close();
  });
});

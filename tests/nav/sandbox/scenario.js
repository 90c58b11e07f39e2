// What the browser tests share. Each is run as: node NAME.test.js PROGRAM
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, before, it } from "node:test";
import { Sandbox, launchBrowser } from "./browser.js";

export const program = resolve(process.argv[2]);

export const picked = (name, text) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(text),
});

/** Replays the downloaded scenario from the browser's own folder, and returns its commands. */
export async function expectSameReplay(sandbox) {
  const path = await sandbox.download("Scenario");
  const replies = execFileSync(program, ["run", path], { maxBuffer: 2 ** 28 })
    .toString()
    .trim()
    .split("\n");
  assert.deepEqual(JSON.parse(replies.at(-1)), await sandbox.run({ op: "hash" }));
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export async function expectPageHasTheCells(sandbox, profile = 0) {
  const shown = await sandbox.inspect(({ app }) =>
    Array.from(app.world.ground.costs, (cost) => (cost < Infinity ? cost : null)),
  );
  assert.deepEqual(shown, (await sandbox.run({ op: "cells", profile })).cost);
}

export async function costAt(sandbox, cell, profile = 0) {
  const { blocked, cost } = await sandbox.run({ op: "cell", cell, profile });
  return blocked ? null : cost;
}

/**
 * Call it in a suite. It returns `scenario`, which adds a test that starts paused, on open ground.
 * With `prepare` it starts as the service does: that may write files under the root, and returns
 * further arguments.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());
  return (name, body, prepare) =>
    it(name, async () => {
      const sandbox = new Sandbox();
      try {
        await sandbox.serve(program, ...(prepare?.(sandbox.root) ?? []));
        if (!prepare) await sandbox.run({ op: "create", width: 96, height: 72 });
        await sandbox.visit(browser);
        await body(sandbox, sandbox.page);
        assert.deepEqual(sandbox.faults, []);
        assert.deepEqual(await sandbox.page.locator("#notices .error").allTextContents(), []);
      } finally {
        await sandbox.close();
      }
    });
}

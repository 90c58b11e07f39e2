// The package in Chromium gives what it gives in Node, however it gets there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import * as vite from "vite";

const timeout = 600_000; // Only a failure waits this long.
const browser = await chromium.launch({
  executablePath: execFileSync("which", [process.env.CHROMIUM || "chromium"], {
    encoding: "utf8",
  }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(() => browser.close());

const printedBy = (script) =>
  execFileSync("node", [script], { encoding: "utf8" }).trimEnd().split("\n");
const inNode = [...printedBy("game_loop.mjs"), ...printedBy("site/worker.js")];

/** Opens a page, waits until it has printed all of `lines`, and returns what it asked for. */
async function expectLines(url, lines) {
  const page = await browser.newPage();
  const [missing, requests] = [new Set(lines), []];
  page.on("request", (request) => requests.push(request.url()));
  await new Promise((done, fail) => {
    page.on("pageerror", fail);
    page.on("console", (message) => {
      const line = message.text();
      const wrong = /^(hash|worker) /.test(line) && !lines.includes(line);
      if (wrong || message.type() === "error" || line.includes("FAILED")) fail(new Error(line));
      if (missing.delete(line) && missing.size === 0) done();
    });
    page.goto(url).catch(fail);
  });
  await page.close();
  return requests.join(" ");
}

/** Serves this folder as plain files. It stands in for an import map, which a worker cannot have. */
async function serveFiles(t) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };
  const server = createServer(({ url }, response) => {
    const type = types[extname(url)];
    const bytes = readFileSync(`.${url}`);
    // Emscripten's loader needs the right type. The package's own must do without it.
    const binary = url.endsWith("golden_test.wasm") ? "wasm" : "octet-stream";
    response.setHeader("content-type", type ?? `application/${binary}`);
    const path = 'from "/node_modules/flownav/dist/index.js"';
    response.end(type ? String(bytes).replace('from "flownav"', path) : bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const settings = { root: "site", logLevel: "warn", configFile: false };
const local = { host: "127.0.0.1", port: 0 };

test("a page and a worker, with no bundler and no map readers", { timeout }, async (t) => {
  const requests = await expectLines(`${await serveFiles(t)}/site/index.html`, inNode);
  assert.match(requests, /flownav\.wasm/);
  assert.doesNotMatch(requests, /maps\.wasm/);
});

test("through Vite's development server", { timeout }, async (t) => {
  const server = await (await vite.createServer({ ...settings, server: local })).listen();
  t.after(() => server.close());
  await expectLines(server.resolvedUrls.local[0], inNode);
});

test("through Vite's build, which leaves out the map readers", { timeout }, async (t) => {
  await vite.build({ ...settings, base: "/game/" });
  assert.match(
    readdirSync("site/dist/assets")
      .filter((name) => name.endsWith(".wasm"))
      .join(),
    /^flownav-[\w-]+\.wasm$/,
  );
  const server = await vite.preview({ ...settings, base: "/game/", preview: local });
  t.after(() => server.close());
  await expectLines(server.resolvedUrls.local[0], inNode);
});

test("the golden battle has the golden hash, in Node and in Chromium", { timeout }, async (t) => {
  copyFileSync("site/golden_test.js", "site/golden_test.cjs");
  const passed = printedBy("site/golden_test.cjs").at(-1);
  assert.match(passed, /PASSED +\] [1-9]/);
  await expectLines(`${await serveFiles(t)}/site/golden.html`, [passed]);
});

test("the example opens from a file, and its army obeys", { timeout }, async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(timeout);
  const faults = [];
  const url = pathToFileURL(resolve("node_modules/flownav/example/index.html")).href;
  page.on("pageerror", (error) => faults.push(error));
  page.on(
    "request",
    (request) =>
      request.url() === url || request.url().startsWith("data:") || faults.push(request.url()),
  );
  await page.goto(url);
  await page.getByText(/400 of 400 on the march/).waitFor();
  const canvas = page.locator("canvas");
  await canvas.click({ position: { x: 400, y: 530 }, modifiers: ["Shift"] });
  await canvas.click({ position: { x: 150, y: 520 } });
  await page.getByText(/^0 of 400 on the march/).waitFor();
  assert.deepEqual(faults, []);
});

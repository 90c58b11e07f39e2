// A service and a headless Chromium that shows its sandbox, driven as a person would drive it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

// Only a failure ever waits this long.
const PATIENCE_MILLISECONDS = 120000;

export function launchBrowser() {
  const name = process.env.CHROMIUM || "chromium";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$0"', name]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** Returns the first truthy result of `check`. */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(25);
  }
  throw new Error(`Gave up waiting until ${what}`);
}

export class Sandbox {
  root = mkdtempSync(join(tmpdir(), "flownav-sandbox-"));
  /** Errors of the page's script, and requests to anything but the service. */
  faults = [];

  /** A second time, it takes the same port. */
  async serve(program, ...args) {
    const port = this.url ? new URL(this.url).port : "0";
    this.service = spawn(program, ["serve", "--port", port, "--root", this.root, ...args], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(this.service.stdout)) {
      this.url = line.match(/http:\S+/)?.[0];
      if (this.url) break;
    }
    if (!this.url) throw new Error("The service ended without giving its address");
    this.service.stdout.resume();
  }

  async visit(browser, options = {}) {
    this.page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    this.page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    this.page.on("pageerror", (error) => this.faults.push(error.stack));
    this.page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.faults.push(message.text());
    });
    this.page.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(this.url)
      )
        this.faults.push(request.url());
    });
    await this.page.goto(this.url);
    await this.settle();
  }

  /** Another tab on the same service, which the caller closes. */
  async openTab() {
    const tab = Object.create(this);
    await tab.visit(this.page.context().browser());
    return tab;
  }

  async stopService(signal = "SIGTERM") {
    if (this.service?.exitCode === null && this.service.kill(signal))
      await once(this.service, "exit");
  }

  async close() {
    await this.page?.close();
    await this.stopService();
    rmSync(this.root, { recursive: true });
  }

  /** Sends a command past the page, as another client. */
  async run(command) {
    const response = await fetch(`${this.url}v1/commands`, {
      method: "POST",
      body: JSON.stringify(command),
    });
    const reply = await response.json();
    if (!reply.ok) throw new Error(reply.error);
    return reply;
  }

  /** Calls `read({app, overlay}, argument)` in the page. */
  async inspect(read, argument) {
    const main = await this.page.evaluateHandle(() => import("./main.js"));
    const result = await main.evaluate(read, argument);
    await main.dispose();
    return result;
  }

  /** Waits until the page shows the outcome of all that was done. */
  settle() {
    return until("the page has caught up", () =>
      this.inspect(async ({ app, overlay }) => {
        await app.act(() => app.refresh());
        for (let i = 0; i < 2; ++i) await new Promise(requestAnimationFrame);
        return app.world?.ground && overlay.settled;
      }),
    );
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async choose(group, name) {
    await this.page
      .getByRole("radiogroup", { name: group, exact: true })
      .getByRole("radio", { name })
      .check();
  }

  async pickScene(name) {
    await this.page.getByLabel("Scene", { exact: true }).selectOption({ value: name });
    await this.settle();
  }

  /** Where a point, in cells, is in the window. */
  async pixelOf([x, y]) {
    const stage = await this.page.locator("#stage").boundingBox();
    const pixel = await this.inspect(({ app }, point) => app.camera.toPixels(point), { x, y });
    return [stage.x + pixel.x, stage.y + pixel.y];
  }

  async hover(point) {
    await this.page.mouse.move(...(await this.pixelOf(point)));
    await this.settle();
  }

  async click(point, button = "left") {
    await this.page.mouse.click(...(await this.pixelOf(point)), { button });
    await this.settle();
  }

  async drag(from, to, button = "left") {
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end, { steps: 6 });
    await this.page.mouse.up({ button });
    await this.settle();
  }

  /** The [red, green, blue, alpha] that a canvas has at a point. */
  colorAt(canvas, [x, y]) {
    return this.inspect(
      ({ app }, [id, point]) => {
        const pixel = app.camera.toPixels(point);
        return [
          ...document.getElementById(id).getContext("2d").getImageData(pixel.x, pixel.y, 1, 1).data,
        ];
      },
      [canvas, { x, y }],
    );
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  /** Presses a button, and returns the path of what it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return download.path();
  }
}

// Measures the sandbox on its largest scene. Usage: node measure.js PROGRAM
import { loadavg } from "node:os";
import { Sandbox, launchBrowser } from "./browser.js";

const SECONDS = 5;

/** Runs in the page. */
async function watch({ app }, [seconds, panning]) {
  const gaps = [];
  const bytes = [];
  const ticks = [];
  const first = app.world.frame.tick;
  const start = await new Promise(requestAnimationFrame);
  let last = start;
  while (last - start < 1000 * seconds) {
    if (panning) app.camera.pan(4 * Math.cos(last / 300), 4 * Math.sin(last / 300));
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    bytes.push(app.world.frame.bytes);
    ticks.push(app.world.frame.milliseconds);
    last = now;
  }
  const round = (value) => Number(value.toFixed(1));
  const share = (values, part) =>
    values.sort((a, b) => a - b)[Math.floor(part * (values.length - 1))];
  return {
    "pictures/s": round((1000 * gaps.length) / (last - start)),
    "frame ms, median": round(share(gaps, 0.5)),
    "frame ms, p95": round(share(gaps, 0.95)),
    "ticks/s": round((1000 * (app.world.frame.tick - first)) / (last - start)),
    "tick ms": round(share(ticks, 0.5)),
    "bytes a tick": share(bytes, 0.5),
  };
}

const browser = await launchBrowser();
const sandbox = new Sandbox();
try {
  await sandbox.serve(process.argv[2]);
  await sandbox.visit(browser);
  await sandbox.pickScene("Ten thousand");
  const rows = { "whole map": await sandbox.inspect(watch, [SECONDS, false]) };
  await sandbox.inspect(({ app: { camera } }) => {
    Object.assign(camera, { center: { x: 160, y: 160 }, zoom: 4.5, fitted: false });
  });
  await sandbox.settle();
  rows["one army"] = await sandbox.inspect(watch, [SECONDS, false]);
  rows["one army, panning"] = await sandbox.inspect(watch, [SECONDS, true]);
  console.table(rows);
  console.log(`Load average: ${loadavg()[0].toFixed(1)}`);
} finally {
  await sandbox.close();
  await browser.close();
}

// Draws the picture at the top of the README. Usage: node screenshot.js PROGRAM PNG
import { Sandbox, launchBrowser } from "./browser.js";

const [program, path] = process.argv.slice(2);
const browser = await launchBrowser();
const sandbox = new Sandbox();
try {
  await sandbox.serve(program);
  await sandbox.visit(browser, { deviceScaleFactor: 1.5 });
  await sandbox.press("Pause");
  await sandbox.page.getByLabel("Traffic").check();
  const { tick } = await sandbox.run({ op: "hash" });
  await sandbox.run({ op: "step", ticks: Math.max(180 - tick, 0) });
  // One at a time, to fill the chart.
  await sandbox.inspect(async ({ app }) => {
    for (let i = 0; i < 80; ++i) {
      app.step();
      await app.act(() => app.refresh());
    }
  });
  await sandbox.choose("Tool", "Building");
  await sandbox.click([156, 58]);
  await sandbox.click([104, 52]);
  await sandbox.press("Step");
  await sandbox.choose("Tool", "Select");
  await sandbox.inspect(({ app: { camera } }) => {
    Object.assign(camera, { center: { x: 112, y: 68 }, zoom: 6.4, fitted: false });
  });
  await sandbox.page.mouse.move(0, 0);
  await sandbox.settle();
  await sandbox.page.screenshot({ path });
} finally {
  await sandbox.close();
  await browser.close();
}

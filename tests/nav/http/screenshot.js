// Draws the picture at the top of the README. Usage: node screenshot.js PROGRAM PNG
import { Sandbox, launchBrowser, until } from "./browser.js";

const [program, path] = process.argv.slice(2);
const browser = await launchBrowser();
const sandbox = new Sandbox();
try {
  await sandbox.serve(program);
  await sandbox.visit(browser, { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 });
  await sandbox.press("Pause");
  const { tick } = await sandbox.run({ op: "hash" });
  await sandbox.run({ op: "step", ticks: Math.max(290 - tick, 0) });
  for (let i = 0; i < 80; ++i)
    await sandbox.inspect(({ app }) => app.act(() => (app.step(), Promise.resolve())));
  await sandbox.choose("Tool", "Wall");
  await sandbox.drag([106, 60], [108, 78]);
  await sandbox.press("Step");
  await sandbox.page.screenshot({ path });
} finally {
  await sandbox.close();
  await browser.close();
}

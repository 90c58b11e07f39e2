// Connects the parts of the sandbox, and draws a picture whenever something has changed.
import { call, runAll } from "./api.js";
import { App } from "./app.js";
import { contextOf, download, find, onClick } from "./dom.js";
import { drawLive } from "./draw_live.js";
import { drawMap } from "./draw_map.js";
import { Pointer, ZOOM_STEP, bindKeys } from "./input.js";
import { MapPanel } from "./map_panel.js";
import { OpenDialog } from "./open_map.js";
import { Overlay } from "./overlay.js";
import { showPanels } from "./panels.js";
import { SCENES } from "./scenes.js";
import { deleteSelected, select } from "./tools.js";

/** @import { Scene } from "./scenes.js" */

export const app = new App();
export const overlay = new Overlay();
const mapPanel = new MapPanel(app);
const stage = find("stage", HTMLElement);
const map = contextOf(find("map", HTMLCanvasElement), { alpha: false });
const live = contextOf(find("live", HTMLCanvasElement));
const pointer = new Pointer(app, live.canvas);

/** @param {Scene} scene */
async function loadScene(scene) {
  await runAll(scene.commands());
  await app.adopt({ ...scene, builtIn: true });
}

function bindControls() {
  const scenes = find("scene", HTMLSelectElement);
  scenes.append(...SCENES.map(({ name }) => new Option(name, name)));
  scenes.addEventListener("change", () => {
    const scene = SCENES[scenes.selectedIndex - 1];
    scenes.selectedIndex = 0;
    app.replace(`the scene “${scene.name}”`, () => loadScene(scene));
  });
  const dialog = new OpenDialog(app);
  const buttons = {
    open: () => dialog.show(),
    play: () => app.togglePause(),
    step: () => app.step(),
    undo: () => app.retrace("undo"),
    redo: () => app.retrace("redo"),
    save: () => app.act(() => app.save()),
    scenario: () =>
      app.act(async () => download(await (await call("v1/scenario")).blob(), "scenario.jsonl")),
    "select-all": () => select(app, true),
    delete: () => deleteSelected(app),
    "zoom-in": () => app.camera.zoomBy(ZOOM_STEP),
    "zoom-out": () => app.camera.zoomBy(1 / ZOOM_STEP),
    fit: () => app.camera.fit(),
  };
  for (const [id, action] of Object.entries(buttons)) onClick(id, action);
  for (const type of ["click", "change"]) addEventListener(type, () => ++app.version);
  bindKeys(app);
}

const drawn = { size: "", map: "", live: "", fading: false };

function fitCanvases() {
  const { clientWidth: width, clientHeight: height } = stage;
  const size = [width, height, devicePixelRatio].join();
  if (size === drawn.size) return;
  Object.assign(drawn, { size, map: "", live: "" });
  app.camera.resize(Math.max(width, 1), Math.max(height, 1));
  for (const { canvas } of [map, live]) {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
  }
}

function draw() {
  requestAnimationFrame(draw);
  const now = performance.now();
  const { world, camera, settings } = app;
  fitCanvases();
  app.advance();
  overlay.advance(app);
  mapPanel.advance();

  const { arrows, costs, regions } = settings.overlays;
  const { profile, revision, lattice } = world?.ground ?? {};
  const mapKey = JSON.stringify([
    [camera.key(), arrows, costs, regions, overlay.version, app.selectedBuilding],
    [world?.frame.world, world?.buildingsVersion, profile, revision, lattice],
  ]);
  if (mapKey !== drawn.map) drawMap(map, app, overlay.sheet);
  drawn.map = mapKey;

  const liveKey = [camera.key(), app.version].join();
  const gliding = world?.units.glide(now);
  if (liveKey !== drawn.live) showPanels(app, pointer.at);
  if (liveKey !== drawn.live || gliding || drawn.fading) {
    drawn.fading = drawLive(live, app, now);
    pointer.draw(live);
  }
  drawn.live = liveKey;
}

bindControls();
app.onEmpty = () => loadScene(SCENES[0]);

requestAnimationFrame(draw);

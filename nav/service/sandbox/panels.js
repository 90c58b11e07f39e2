// Writes the state of the page into its controls and figures.
import { contextOf, find, setText } from "./dom.js";
import { REPAIRED, SOLVED, STATE_COLORS, TEAMS } from "./palette.js";
import { TOOLS, buildingUnder } from "./tools.js";
import { STATES, needsHelp } from "./units.js";

/** @import { App } from "./app.js" */
/** @import { Point } from "./camera.js" */
/** @import { World } from "./world.js" */

const CHART_BARS = 80;
const TEAM_CHIP = `linear-gradient(90deg, ${TEAMS[0]} 50%, ${TEAMS[1]} 0)`;
const CLOCK_STATES = {
  here: "",
  tab: "Running in another tab",
  program: "Another program is stepping it",
  paused: "Paused",
};
const grouped = new Intl.NumberFormat("en");

/** @param {number} bytes */
function formatBytes(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20
    ? `${Math.round(bytes / 1024)} KiB`
    : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${grouped.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {App} app @param {Point | null} pointer */
export function showPanels(app, pointer) {
  const {
    world,
    history,
    settings: { tool },
  } = app;
  const { state } = app.clock;
  document.body.classList.toggle("paused", state === "paused" || state === "program");
  setText("paused", world ? CLOCK_STATES[state] : "");
  app.keeper.show();
  find("offline", HTMLElement).hidden = !app.offline;
  find("undo", HTMLButtonElement).disabled = history.undos.length === 0;
  find("redo", HTMLButtonElement).disabled = history.redos.length === 0;
  setText("title", world ? app.title.name : "");
  setText("about", world ? app.title.about : "");
  const scenes = find("scene", HTMLSelectElement);
  // Its first option stands for the scene on show, so that picking that one again starts it over.
  const shown = [...scenes.options].some(({ value }) => value === app.title.name)
    ? app.title.name
    : "Pick a scene";
  if (scenes.options[0].text !== shown) scenes.options[0].text = shown;
  for (const options of find("options", HTMLElement).querySelectorAll("div")) {
    if (options.dataset.tools) options.hidden = !options.dataset.tools.split(" ").includes(tool);
  }
  if (!world) return;

  const selected = world.units.selected.reduce((sum, each) => sum + each, 0);
  const hasBuilding = world.buildings.some(({ id }) => id === app.selectedBuilding);
  find("delete", HTMLButtonElement).disabled = selected === 0 && !hasBuilding;
  setText(
    "hint",
    tool === "select" && selected
      ? `Right-click to send ${counted(selected, "unit")}. Hold Shift to queue.`
      : TOOLS[tool].hint,
  );
  setText("inspector", pointer && world.contains(pointer) ? describe(app, world, pointer) : "");
  showStates(world.units, app.settings.colorByState.value);
  showFigures(world);
}

/** Each chip has the colour that such units have on the map. @param {World["units"]} units @param {boolean} byState */
function showStates(units, byState) {
  setText("unit-total", grouped.format(units.ids.length));
  for (const [name, state] of Object.entries(STATES)) {
    setText(`${name}-count`, grouped.format(units.count(state)));
    find(`${name}-chip`, HTMLElement).style.background =
      byState || needsHelp(state) ? STATE_COLORS[state] : TEAM_CHIP;
  }
}

/** @param {App} app @param {World} world @param {Point} at */
function describe(app, world, at) {
  const cost = world.ground?.costAt(at.x, at.y);
  let cell = `Cell ${Math.floor(at.x)}, ${Math.floor(at.y)}`;
  if (cost !== undefined)
    cell += cost === Infinity ? " · blocked" : ` · cost ${Number(cost.toPrecision(4))}`;
  for (const overlay of [world.traffic, world.fog]) {
    const words = overlay?.describe(at.x, at.y);
    if (words) cell += ` · ${words}`;
  }
  const building = buildingUnder(app, world, at);
  if (!building) return cell;
  const { name, class: kind, properties = {} } = building.keys;
  const title = [name, kind].filter(Boolean).join(" · ") || `Obstacle ${building.id}`;
  return [
    title,
    ...Object.entries(properties).map(([key, value]) => `${key}: ${value}`),
    cell,
  ].join("\n");
}

/** @param {World} world */
function showFigures({ frame, lastTick, recentTicks }) {
  setText("last", frame.ticks > 1 ? `Last ${counted(frame.ticks, "tick")}` : "Last tick");
  setText("tick", grouped.format(frame.tick));
  setText("tick-time", frame.milliseconds.toFixed(2));
  setText("solved", grouped.format(lastTick.solved));
  setText("repaired", grouped.format(lastTick.repaired));
  setText("sent", formatBytes(frame.bytes));
  setText("fields", `${frame.fields}, in ${counted(frame.tiles, "tile")}`);
  setText("field-bytes", formatBytes(frame.fieldBytes));
  setText("route-bytes", formatBytes(frame.routeBytes));
  setText("terrain-bytes", formatBytes(frame.terrainBytes));
  setText("size", `${frame.columns} × ${frame.rows}`);
  setText("ground-bytes", formatBytes(frame.groundBytes));
  setText("process-bytes", frame.processBytes ? formatBytes(frame.processBytes) : "unknown");
  showPhases(frame.phases);
  drawChart(recentTicks);
}

/** @param {Record<string, number>} milliseconds */
function showPhases({ total, ...phases }) {
  for (const [phase, spent] of Object.entries(phases)) {
    const share = total ? (100 * spent) / total : 0;
    find(`${phase}-bar`, HTMLElement).style.setProperty("--share", `${share}%`);
    setText(`${phase}-time`, spent.toFixed(2));
  }
}

/** @type {World["recentTicks"]} */
let charted = [];

/** @param {World["recentTicks"]} ticks */
function drawChart(ticks) {
  if (ticks === charted) return;
  charted = ticks;
  const canvas = find("chart", HTMLCanvasElement);
  const [pitch, height] = [6, 88];
  Object.assign(canvas, { width: CHART_BARS * pitch, height });
  const context = contextOf(canvas);
  const slowest = Math.max(0.1, ...ticks.map((tick) => tick.milliseconds));
  ticks.forEach(({ milliseconds, solved, repaired }, i) => {
    const bar = Math.max((milliseconds / slowest) * height, 2);
    context.fillStyle = repaired ? REPAIRED : solved ? SOLVED : "#4a546e";
    context.fillRect((CHART_BARS - ticks.length + i) * pitch, height - bar, pitch - 2, bar);
  });
}

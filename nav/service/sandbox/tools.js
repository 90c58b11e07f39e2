// What the left button does. Each tool turns a drag, in cells, into commands.
import { run } from "./api.js";
import { Outline } from "./buildings.js";
import { clamp } from "./camera.js";
import { notify } from "./dom.js";
import { SIGHT_RANGE } from "./fog.js";
import { ACCENT } from "./palette.js";
import { placesForUnits } from "./spawn.js";
import { SIZES } from "./units.js";

/** @import { App } from "./app.js" */
/** @import { Building } from "./buildings.js" */
/** @import { Point } from "./camera.js" */
/** @import { ToolName } from "./settings.js" */
/** @import { World } from "./world.js" */

/**
 * @typedef {object} Drag
 * @property {(to: Point) => void} [move]
 * @property {() => void} [end]
 * @property {(path: Path2D) => void} [trace] Outlines what it is doing.
 *
 * @typedef {object} Tool
 * @property {string} hint
 * @property {(app: App, world: World, at: Point, adding: boolean) => Drag} [press] Without it, a drag pans.
 * @property {(app: App, world: World, at: Point, path: Path2D) => void} [preview] Outlines what a press would do.
 */

const PICK_PIXELS = 4;

/** @param {Point} point */
const centerOfCell = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });

/** @param {Point} point */
const nearestCorner = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

/** @param {string} hint @param {{blocked?: boolean, cost: number, see_through?: boolean}} paint @returns {Tool} */
function brush(hint, paint) {
  return {
    hint,
    press(app, world, at) {
      const { profile, brush: width } = app.settings;
      const { cellSize } = world.frame;
      // A shape takes each cell that it overlaps at all, so this is a whole cell narrower.
      const radius = (width.value / 2 - 0.49) * cellSize;
      /** @type {unknown[]} */
      const undo = [];
      let from = centerOfCell(at);
      /** @param {Point} to */
      const stroke = (to) => {
        const [dx, dy] = [to.x - from.x, to.y - from.y];
        const edit = {
          type: "shape",
          position: world.toUnits({ x: from.x + dx / 2, y: from.y + dy / 2 }),
          shape: { type: "capsule", radius, length: Math.hypot(dx, dy) * cellSize },
          rotation: Math.atan2(dy, dx),
          ...paint,
        };
        app.act(async () =>
          undo.unshift(...(await run({ op: "edit", edits: [edit], profile })).undo),
        );
        from = to;
      };
      stroke(from);
      return {
        move(point) {
          const to = centerOfCell(point);
          if (to.x !== from.x || to.y !== from.y) stroke(to);
        },
        end: () =>
          app.act(async () => undo.length && app.history.push(app.history.edit(undo, profile))),
        trace: (path) => path.arc(from.x, from.y, width.value / 2, 0, 2 * Math.PI),
      };
    },
    preview(app, _world, at, path) {
      const { x, y } = centerOfCell(at);
      path.arc(x, y, app.settings.brush.value / 2, 0, 2 * Math.PI);
    },
  };
}

/** Whole cells, and no more than leave `from` on the map. @param {number} cells @param {number} from @param {number} side */
const shiftWithin = (cells, from, side) =>
  clamp(
    Math.round(cells),
    Math.min(Math.ceil(1 - from), 0),
    Math.max(Math.floor(side - 1 - from), 0),
  );

/** It moves by whole cells, and the units react while it does. @param {App} app @param {World} world @param {Building} building @param {Point} grip @returns {Drag} */
function dragBuilding(app, world, { id, keys, at, outline: { anchor } }, grip) {
  /** @type {number[]} */
  const start = keys.position;
  let wanted = start;
  let sent = start;
  app.selectedBuilding = id;
  world.units.select(() => false);
  return {
    move({ x, y }) {
      const { columns, rows, cellSize } = world.frame;
      wanted = [
        start[0] + shiftWithin(x - grip.x, at.x + anchor.x, columns) * cellSize,
        start[1] + shiftWithin(y - grip.y, at.y + anchor.y, rows) * cellSize,
      ];
      if (wanted.join() === sent.join()) return;
      app.act(async () => {
        if (wanted.join() !== sent.join())
          await run({ op: "update_obstacle", id, position: (sent = wanted) });
      });
    },
    end: () =>
      app.act(async () => {
        if (sent.join() !== start.join())
          app.history.push(app.history.moveBuilding(id, sent, start));
      }),
  };
}

/** @param {App} app @param {World} world @param {Point} from @param {boolean} adding @returns {Drag} */
function dragBox(app, { units }, from, adding) {
  const kept = new Set(adding ? units.selectedIds() : []);
  const slack = PICK_PIXELS / app.camera.zoom;
  let to = from;
  const near = (/** @type {number} */ by) => ({ x: from.x + by, y: from.y + by });
  const clicked = units.ids.findIndex((_, i) => units.touches(i, from, from));
  const picked =
    clicked >= 0
      ? clicked
      : units.ids.findIndex((_, i) => units.touches(i, near(-slack), near(slack)));
  app.selectedBuilding = null;
  units.select((i) => kept.has(units.ids[i]) || i === picked);
  return {
    move(point) {
      if (to === from && Math.hypot(point.x - from.x, point.y - from.y) < slack) return;
      to = point;
      units.select((i) => kept.has(units.ids[i]) || units.touches(i, from, to));
    },
    trace: (path) => path.rect(from.x, from.y, to.x - from.x, to.y - from.y),
  };
}

/**
 * Whether a press drags the building, and does not start a box. A box must be able to start on a
 * wide marsh or a busy bridge, so those are dragged once a click has selected them.
 * @param {App} app @param {World} world @param {Building} building @param {Point} at
 */
function grips({ selectedBuilding, settings }, { units }, building, at) {
  if (units.ids.some((_, i) => units.touches(i, at, at))) return false;
  if (building.solid || building.id === selectedBuilding) return true;
  const isOnIt = (/** @type {number} */ profile, /** @type {number} */ i) =>
    profile === settings.profile &&
    building.contains({ x: units.shown[2 * i], y: units.shown[2 * i + 1] }, 0);
  return Boolean(building.keys.deck) && !units.profiles.some(isOnIt);
}

/** @param {App} app @param {World} world @param {Point} at */
export function buildingUnder({ settings, camera }, world, at) {
  return world.buildingAt(at, settings.profile, PICK_PIXELS / camera.zoom);
}

/** @type {Record<ToolName, Tool>} */
export const TOOLS = {
  select: {
    hint: "Drag a box round units, then right-click to send them.",
    press(app, world, at, adding) {
      const building = buildingUnder(app, world, at);
      if (building && grips(app, world, building, at))
        return dragBuilding(app, world, building, at);
      const box = dragBox(app, world, at, adding);
      return {
        ...box,
        end() {
          if (building && !world.units.selected.includes(1)) app.selectedBuilding = building.id;
        },
      };
    },
  },
  units: {
    hint: "Click to spawn. Right-click to send them.",
    press(app, world, at) {
      const { profile, unitSize } = app.settings;
      const { cellSize } = world.frame;
      const group = {
        positions: placesForUnits(app.settings, world, at).map((place) => world.toUnits(place)),
        radius: unitSize.value.radius * cellSize,
        speed: unitSize.value.speed * cellSize,
        sight_range: SIGHT_RANGE * cellSize,
        team: profile,
        profile,
      };
      if (group.positions.length === 0) {
        notify("There is no room for units of that size there.", "warning");
        return {};
      }
      app.act(async () => {
        await app.refresh();
        const before = new Set(world.units.ids);
        await app.history.make(app.history.addUnits([group]));
        await app.refresh();
        world.units.select((i) => !before.has(world.units.ids[i]));
        app.selectedBuilding = null;
      });
      return {};
    },
    preview(app, world, at, path) {
      const { radius } = app.settings.unitSize.value;
      for (const { x, y } of placesForUnits(app.settings, world, at)) {
        path.moveTo(x + radius, y);
        path.arc(x, y, radius, 0, 2 * Math.PI);
      }
    },
  },
  building: {
    hint: "Click to build, or drag a building.",
    press(app, world, at) {
      const building = buildingUnder(app, world, at);
      if (building?.solid) return dragBuilding(app, world, building, at);
      if (!world.contains(at)) return {};
      const keys = {
        position: world.toUnits(nearestCorner(at)),
        shape: app.settings.buildingKind.value(world.frame.cellSize),
        profiles: [app.settings.profile],
      };
      app.act(async () => {
        await app.refresh();
        const before = new Set(world.buildings.map(({ id }) => id));
        await app.history.make(app.history.addBuilding(keys));
        await app.refresh();
        select(app, false);
        app.selectedBuilding = world.buildings.find(({ id }) => !before.has(id))?.id ?? null;
      });
      return {};
    },
    preview(app, world, at, path) {
      if (buildingUnder(app, world, at)?.solid) return;
      const { x, y } = nearestCorner(at);
      path.addPath(new Outline(app.settings.buildingKind.value(1)).area, { e: x, f: y });
    },
  },
  wall: brush("Drag to paint walls.", { blocked: true, cost: 1, see_through: false }),
  mud: brush("Drag to paint mud, four times as slow.", { cost: 4 }),
  road: brush("Drag to paint a road, twice as fast.", { cost: 0.5 }),
  erase: brush("Drag to clear walls, mud and roads.", {
    blocked: false,
    cost: 1,
    see_through: false,
  }),
  pan: { hint: "Drag to pan. With any tool, the right and middle buttons drag the map too." },
};

/** With no units selected, it only turns the arrows. @param {App} app @param {Point} goal @param {boolean} queue */
export function order(app, goal, queue) {
  const profiles = app.world?.units.profiles.filter((_, i) => app.world?.units.selected[i]);
  if (!profiles?.length || profiles.includes(app.settings.profile)) app.aim(goal);
  const how = { ...(queue && { queue }), ...app.settings.marching };
  // In its turn, since units that were just spawned are not selected yet.
  app.act(async () => {
    if (!app.world) return;
    const { units } = app.world;
    const agents = units.selectedIds();
    if (agents.length === 0) {
      if (units.ids.length > 0)
        notify("No units are selected, so only the arrows turn.", "warning");
      return;
    }
    const least = units.radii.reduce(
      (most, radius, i) => (units.selected[i] ? Math.min(most, radius) : most),
      Infinity,
    );
    const size = SIZES.findIndex(({ radius }) => Math.ceil(2 * radius) >= 2 * least);
    app.settings.overlaySize.choose(size < 0 ? SIZES.length - 1 : size);
    await run({ op: "move", agents, goal: app.world.toUnits(goal), ...how });
    if (app.watching) app.setRunning(true);
  });
}

/** @param {App} app */
export function deleteSelected(app) {
  app.endDrag();
  // In its turn, since what was just placed is not selected yet, and may still be moving.
  app.act(async () => {
    await app.refresh();
    const { world, history } = app;
    const building = world?.buildings.find(({ id }) => id === app.selectedBuilding);
    const ids = world?.units.selectedIds() ?? [];
    if (!building && ids.length === 0) return;
    select(app, false);
    await history.make(
      building ? history.removeBuilding(building.id, building.keys) : history.removeUnits(ids),
    );
  });
}

/** Selects all units, or nothing. @param {App} app @param {boolean} all */
export function select(app, all) {
  app.world?.units.select(() => all);
  app.selectedBuilding = null;
}

/** @param {CanvasRenderingContext2D} context @param {Path2D} path @param {number} zoom */
export function drawToolOutline(context, path, zoom) {
  context.fillStyle = "#ffb03b20";
  context.strokeStyle = ACCENT;
  context.lineWidth = 1.25 / zoom;
  context.fill(path);
  context.stroke(path);
}

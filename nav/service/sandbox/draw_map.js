// Draws all that stands still. It has a canvas of its own, so a tick does not pay for it.
import { clamp } from "./camera.js";
import { drawArrows, drawContours } from "./draw_flow.js";
import { drawLinks } from "./links.js";
import { ACCENT, FLOOR, VOID, WALL_EDGE } from "./palette.js";

/** @import { Lattice } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Building } from "./buildings.js" */
/** @import { Box, Camera } from "./camera.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Sheet } from "./overlay.js" */
/** @typedef {CanvasRenderingContext2D} Context */

// The zooms, in pixels to a cell, from which these details are drawn.
const EDGES_FROM = 3;
const GRID_FROM = 12;
const COST_GAP = 30; // Pixels between the figures of the cost overlay.

/** @param {Context} context @param {App} app @param {Sheet | null} sheet */
export function drawMap(context, { world, camera, settings, selectedBuilding }, sheet) {
  context.resetTransform();
  context.fillStyle = VOID;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  const ground = world?.ground;
  if (!ground) return;
  const { arrows, costs, regions } = settings.overlays;
  const view = camera.visible();

  context.save();
  camera.apply(context);
  context.beginPath();
  context.rect(0, 0, camera.columns, camera.rows);
  context.fillStyle = FLOOR;
  context.fill();
  context.clip();
  if (sheet && regions) {
    drawLattice(context, sheet.regions, sheet.lattice, false);
  } else if (sheet?.distances && arrows) {
    drawLattice(context, sheet.distances, sheet.lattice, true);
    drawContours(context, sheet, camera.zoom);
  }
  if (camera.zoom >= GRID_FROM) drawGrid(context, view, camera.zoom);
  if (sheet && arrows) drawArrows(context, sheet, camera.zoom);
  drawLattice(
    context,
    ground.picture(costs),
    ground.lattice,
    camera.zoom * ground.lattice.stride < 1.5,
  );
  if (camera.zoom >= EDGES_FROM) drawWallEdges(context, ground, view, camera.zoom);
  context.restore();

  camera.apply(context);
  context.lineWidth = 1 / camera.zoom;
  context.strokeStyle = "#2c3345";
  context.strokeRect(0, 0, camera.columns, camera.rows);
  if (costs) drawCostFigures(context, ground, camera);
  for (const building of world.buildings) {
    const {
      at,
      outline: { reach },
    } = building;
    const inView =
      at.x + reach > view.left &&
      at.x - reach < view.right &&
      at.y + reach > view.top &&
      at.y - reach < view.bottom;
    if (inView && building.isOn(ground.profile) && reach * camera.zoom > 1) {
      drawBuilding(context, building, camera.zoom, building.id === selectedBuilding);
    }
  }
  drawLinks(context, world.links, ground, camera.zoom);
}

/** @param {Context} context @param {HTMLCanvasElement} picture @param {Lattice} lattice @param {boolean} smooth */
export function drawLattice(context, picture, { x, y, columns, rows, stride }, smooth) {
  context.imageSmoothingEnabled = smooth;
  context.drawImage(picture, x, y, columns * stride, rows * stride);
}

/** @param {Context} context @param {Box} view @param {number} zoom */
function drawGrid(context, { left, top, right, bottom }, zoom) {
  context.fillStyle = `rgb(0 0 0 / ${clamp((zoom - GRID_FROM) / 100, 0.04, 0.14)})`;
  for (let x = left; x < right; ++x) context.fillRect(x, top, 1 / zoom, bottom - top);
  for (let y = top; y < bottom; ++y) context.fillRect(left, y, right - left, 1 / zoom);
}

/** @param {Context} context @param {Ground} ground @param {Box} view @param {number} zoom */
function drawWallEdges(context, ground, view, zoom) {
  const { lattice, costs } = ground;
  if (lattice.stride !== 1) return;
  const width = 1 / zoom;
  const [right, bottom] = [
    Math.min(view.right - lattice.x, lattice.columns),
    Math.min(view.bottom - lattice.y, lattice.rows),
  ];
  context.fillStyle = WALL_EDGE;
  for (let y = Math.max(view.top - lattice.y, 0); y < bottom; ++y) {
    for (let x = Math.max(view.left - lattice.x, 0); x < right; ++x) {
      const i = y * lattice.columns + x;
      const wall = costs[i] === Infinity;
      if (x > 0 && wall !== (costs[i - 1] === Infinity)) {
        context.fillRect(lattice.x + x - width / 2, lattice.y + y, width, 1);
      }
      if (y > 0 && wall !== (costs[i - lattice.columns] === Infinity)) {
        context.fillRect(lattice.x + x, lattice.y + y - width / 2, 1, width);
      }
    }
  }
}

/** In pixels, since browsers lay out tiny fonts badly. @param {Context} context @param {number} zoom @param {string} text @param {number} x @param {number} y */
function drawText(context, zoom, text, x, y) {
  context.save();
  context.translate(x, y);
  context.scale(1 / zoom, 1 / zoom);
  context.font = "600 10px Inter, system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(text, 0, 0);
  context.restore();
}

/** @param {Context} context @param {Ground} ground @param {Camera} camera */
function drawCostFigures(context, ground, camera) {
  const { left, top, right, bottom } = camera.visible();
  const every = Math.ceil(COST_GAP / camera.zoom);
  for (let y = top - (top % every); y < bottom; y += every) {
    for (let x = left - (left % every); x < right; x += every) {
      const cost = ground.costAt(x, y) ?? Infinity;
      if (cost === Infinity || (cost === 1 && every > 1)) continue;
      context.fillStyle = cost === 1 ? "#ffffff50" : "#14171f";
      drawText(context, camera.zoom, `${Number(cost.toPrecision(3))}`, x + 0.5, y + 0.5);
    }
  }
}

/** @param {Context} context @param {Building} building @param {number} zoom @param {boolean} selected */
function drawBuilding(context, { at, outline, solid, label, keys }, zoom, selected) {
  context.save();
  context.translate(at.x, at.y);
  context.lineJoin = "round";
  context.lineWidth = (selected ? 2.5 : 1.2) / zoom;
  if (solid) {
    const roof = context.createLinearGradient(0, -outline.reach, 0, outline.reach);
    roof.addColorStop(0, "#c3cce0");
    roof.addColorStop(1, "#8490ad");
    context.fillStyle = roof;
  } else {
    // Its cells show what it does, so the outline only shows that it can be dragged.
    context.fillStyle = keys.deck ? "#c89b5a80" : "#ffffff0c";
    context.setLineDash([4 / zoom, 3 / zoom]);
  }
  context.strokeStyle = selected ? ACCENT : solid ? "#e6ecfa" : "#ffffff90";
  context.fill(outline.area);
  context.stroke(outline.area);
  context.stroke(outline.lines);
  if (label && label.length * 4.6 < outline.reach * zoom) {
    context.fillStyle = solid ? "#1b2030" : "#ffffff";
    drawText(context, zoom, label, 0, 0);
  }
  context.restore();
}

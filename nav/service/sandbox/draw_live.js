// Draws all that moves: the traffic, the fog, the tiles that were worked on, the units and the goal.
import { makeCanvas } from "./dom.js";
import { Dots, toRgba } from "./dots.js";
import { drawLattice } from "./draw_map.js";
import { CHUNK } from "./ground.js";
import { FOG, REPAIRED, SELECTED, SOLVED, STATE_COLORS, TEAMS } from "./palette.js";
import { needsHelp } from "./units.js";
import { GLOW_MILLISECONDS } from "./world.js";

/** @import { App } from "./app.js" */
/** @import { Point } from "./camera.js" */
/** @import { Fog } from "./fog.js" */
/** @import { Units } from "./units.js" */
/** @import { World } from "./world.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const RIPPLE_MILLISECONDS = 600;
// Radii in pixels. Below the first a unit is a plain dot, and in a crowd below the second.
const SPRITE_FROM = 1.2;
const SPRITE_IN_CROWD_FROM = 7;
const CROWD = 1000; // Units in view.
const HEADING_FROM = 4;
const MOST_SPRITES = 256;
const FILLS = [...TEAMS, ...STATE_COLORS];
const FAINT = 0.55; // For units on other profiles.
const DOT_COLORS = [1, FAINT].map((alpha) =>
  [...FILLS, SELECTED].map((color) => toRgba(color, alpha)),
);
const dots = new Dots();
let lastInView = 0;

/** Returns whether any of it is still fading. @param {Context} context @param {App} app @param {number} now */
export function drawLive(context, { world, camera, settings, goal, goalTime }, now) {
  context.resetTransform();
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  if (!world) return false;
  camera.apply(context);
  const { traffic, fog } = world;
  if (traffic) drawLattice(context, traffic.delays, traffic.lattice, false);
  if (fog) drawFog(context, world, fog);
  const glowing =
    settings.overlays.work && drawTileWork(context, world, settings.profile, camera.zoom, now);
  drawUnits(context, world.units, settings.profile, settings.colorByState.value, fog?.hidden);
  camera.apply(context);
  // The units that make a plug would hide it.
  if (traffic) drawLattice(context, traffic.plugs, traffic.lattice, false);
  const ripple = Math.max(now - goalTime, 0) / RIPPLE_MILLISECONDS;
  if (goal) drawGoal(context, goal, camera.zoom, ripple);
  return glowing || ripple < 1;
}

/** It covers the whole map, since the view may have moved on from its lattice. @param {Context} context @param {World} world @param {Fog} fog */
function drawFog(context, { frame }, { picture, lattice }) {
  const { x, y, columns, rows, stride } = lattice;
  context.save();
  context.beginPath();
  context.rect(0, 0, frame.columns, frame.rows);
  context.clip();
  context.fillStyle = `rgb(${FOG.join(" ")})`;
  context.fill();
  context.clearRect(x, y, columns * stride, rows * stride);
  drawLattice(context, picture, lattice, true);
  context.restore();
}

/**
 * Those of the last tick are fully lit, and stay so while it is paused.
 * @param {Context} context @param {World} world @param {number} profile @param {number} zoom @param {number} now
 */
function drawTileWork(context, { work, frame }, profile, zoom, now) {
  let glowing = false;
  const inset = Math.min(1.5 / zoom, 2);
  context.lineWidth = Math.min(1.5 / zoom, 2);
  for (const tile of work.values()) {
    const strength =
      tile.tick === frame.tick ? 1 : 0.6 * (1 - (now - tile.time) / GLOW_MILLISECONDS);
    if (tile.profile !== profile || strength <= 0) continue;
    glowing ||= strength < 1;
    const [x, y] = [tile.x * CHUNK, tile.y * CHUNK];
    const width = Math.min(CHUNK, frame.columns - x) - 2 * inset;
    const height = Math.min(CHUNK, frame.rows - y) - 2 * inset;
    context.fillStyle = context.strokeStyle = tile.repaired ? REPAIRED : SOLVED;
    context.globalAlpha = (tile.repaired ? 0.16 : 0.07) * strength;
    context.fillRect(x + inset, y + inset, width, height);
    context.globalAlpha = 0.85 * strength;
    context.strokeRect(x + inset, y + inset, width, height);
  }
  context.globalAlpha = 1;
  return glowing;
}

/** @type {Map<number, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {number} radius In pixels. @param {number} fill @param {number} selected 0 or 1. */
function spriteOf(radius, fill, selected) {
  const key = (Math.round(radius * 4) * FILLS.length + fill) * 2 + selected;
  let sprite = sprites.get(key);
  if (sprite) return sprite;
  if (sprites.size === MOST_SPRITES) sprites.clear();
  const middle = Math.ceil(radius + 2);
  const context = makeCanvas(2 * middle, 2 * middle);
  context.arc(middle, middle, radius, 0, 2 * Math.PI);
  context.fillStyle = FILLS[fill];
  context.fill();
  context.lineWidth = Math.min(0.3 + radius / 5, selected ? 3 : 1.5);
  context.strokeStyle = selected ? SELECTED : "#1a1206c0";
  context.stroke();
  sprite = context.canvas;
  sprites.set(key, sprite);
  return sprite;
}

/** @param {Context} context @param {Units} units @param {number} profile @param {boolean} byState @param {Uint8Array} [hidden] */
function drawUnits(context, units, profile, byState, hidden) {
  const { a: scale, e: left, f: top } = context.getTransform();
  const { width, height } = context.canvas;
  const { shown, radii, states, teams, profiles, selected, headings } = units;
  const largest = Math.max(width, height) / 8; // A sprite past this is stretched.
  context.resetTransform();
  context.imageSmoothingEnabled = true;
  context.beginPath();
  dots.begin(width, height);
  const spriteFrom = lastInView > CROWD ? SPRITE_IN_CROWD_FROM * devicePixelRatio : SPRITE_FROM;
  lastInView = 0;
  let alpha = 1;
  for (let i = 0; i < radii.length; ++i) {
    if (hidden?.[i]) continue;
    const x = left + shown[2 * i] * scale;
    const y = top + shown[2 * i + 1] * scale;
    const radius = radii[i] * scale;
    if (x + radius < 0 || y + radius < 0 || x - radius > width || y - radius > height) continue;
    ++lastInView;
    const faint = profiles[i] !== profile;
    const fill =
      byState || needsHelp(states[i]) ? TEAMS.length + states[i] : teams[i] % TEAMS.length;
    if (radius < spriteFrom) {
      dots.add(x, y, radius, DOT_COLORS[Number(faint)][selected[i] ? FILLS.length : fill]);
      continue;
    }
    if (faint !== alpha < 1) context.globalAlpha = alpha = faint ? FAINT : 1;
    const sprite = spriteOf(Math.min(radius, largest), fill, selected[i]);
    const side = sprite.width * Math.max(radius / largest, 1);
    context.drawImage(sprite, x - side / 2, y - side / 2, side, side);
    if (radius < HEADING_FROM) continue;
    const [dx, dy] = [(headings[2 * i] * radius) / 127, (headings[2 * i + 1] * radius) / 127];
    context.moveTo(x + 0.7 * dx, y + 0.7 * dy);
    context.lineTo(x - 0.1 * dx - 0.4 * dy, y - 0.1 * dy + 0.4 * dx);
    context.lineTo(x - 0.1 * dx + 0.4 * dy, y - 0.1 * dy - 0.4 * dx);
  }
  context.globalAlpha = 1;
  context.fillStyle = "#1a1206a0";
  context.fill();
  dots.finish(context);
}

/** @param {Context} context @param {Point} goal @param {number} zoom @param {number} ripple From 0. */
function drawGoal(context, { x, y }, zoom, ripple) {
  /** @param {number} pixels @param {string} color */
  const disc = (pixels, color) => {
    context.beginPath();
    context.arc(x, y, pixels / zoom, 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
  };
  if (ripple < 1) disc(10 + 30 * Math.sqrt(ripple), `rgb(255 255 255 / ${0.4 * (1 - ripple)})`);
  disc(13, "#00000038");
  disc(9, "#ffffff");
  disc(7, "#ff4d5e");
  disc(2.5, "#ffffff");
}

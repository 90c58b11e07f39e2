// The links of a world, and how they are drawn.
import { run } from "./api.js";
import { LINK, VOID } from "./palette.js";

/** @import { Pair } from "./api.js" */
/** @import { Point } from "./camera.js" */
/** @import { Ground } from "./ground.js" */
/** @import { World } from "./world.js" */
/** @typedef {{from: Point, to: Point, twoWay: boolean, profiles: number[]}} Link In cells. */

// In pixels.
const HEAD = 9;
const DOT = 4;

/** @param {World} world @returns {Promise<Link[]>} */
export async function readLinks(world) {
  const { links } = await run({ op: "links" });
  return /** @type {{from: Pair, to: Pair, two_way: boolean, profiles: number[]}[]} */ (links).map(
    ({ from, to, two_way: twoWay, profiles }) => ({
      from: world.toCells(from),
      to: world.toCells(to),
      twoWay,
      profiles,
    }),
  );
}

/** @param {Path2D} path @param {Point} tail @param {Point} tip @param {number} length */
function addHead(path, tail, tip, length) {
  const angle = Math.atan2(tail.y - tip.y, tail.x - tip.x);
  for (const side of [angle - 0.5, angle + 0.5]) {
    path.moveTo(tip.x, tip.y);
    path.lineTo(tip.x + length * Math.cos(side), tip.y + length * Math.sin(side));
  }
}

/**
 * Each is an arrow, which is faint while an end is blocked.
 * @param {CanvasRenderingContext2D} context @param {Link[]} links @param {Ground} ground @param {number} zoom
 */
export function drawLinks(context, links, ground, zoom) {
  const isBlocked = (/** @type {Point} */ { x, y }) =>
    ground.costAt(Math.floor(x), Math.floor(y)) === Infinity;
  context.save();
  context.lineCap = "round";
  for (const { from, to, twoWay, profiles } of links) {
    if (!profiles.includes(ground.profile)) continue;
    const path = new Path2D();
    if (twoWay) addHead(path, to, from, HEAD / zoom);
    else path.arc(from.x, from.y, DOT / zoom, 0, 2 * Math.PI);
    path.moveTo(from.x, from.y);
    path.lineTo(to.x, to.y);
    addHead(path, from, to, HEAD / zoom);
    context.globalAlpha = isBlocked(from) || isBlocked(to) ? 0.3 : 1;
    context.strokeStyle = VOID;
    context.lineWidth = 5 / zoom;
    context.stroke(path);
    context.strokeStyle = LINK;
    context.lineWidth = 2.5 / zoom;
    context.stroke(path);
  }
  context.restore();
}

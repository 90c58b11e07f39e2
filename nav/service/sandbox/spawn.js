// Where a click with the Units tool puts them: all on one side of any wall.
import { formation } from "./units.js";

/** @import { Point } from "./camera.js" */
/** @import { Settings } from "./settings.js" */
/** @import { World } from "./world.js" */

const SIGHT_RADIUS = 0.2; // In cells. No line so wide slips between two that touch at a corner.
// Half cells up to six cells each way, nearest first.
const NEARBY = Array.from({ length: 25 * 25 }, (_, i) => ({
  x: (i % 25) / 2 - 6,
  y: Math.floor(i / 25) / 2 - 6,
})).sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));

/** Whole cells round a place must be open. @param {World} world @param {Point} place @param {number} radius */
function hasRoom({ ground }, { x, y }, radius) {
  for (let row = Math.floor(y - radius); row <= y + radius; ++row) {
    for (let column = Math.floor(x - radius); column <= x + radius; ++column) {
      if ((ground?.costAt(column, row) ?? Infinity) === Infinity) return false;
    }
  }
  return true;
}

/** @param {World} world @param {Point} from @param {Point} to @param {number} radius */
function hasWay(world, from, to, radius) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.ceil(Math.hypot(dx, dy) / radius);
  for (let i = 1; i < steps; ++i) {
    const place = { x: from.x + (dx * i) / steps, y: from.y + (dy * i) / steps };
    if (!hasRoom(world, place, radius)) return false;
  }
  return true;
}

/** The nearest place with room that is in sight of `at`. @param {World} world @param {Point} at @param {number} radius */
function nearestRoom(world, at, radius) {
  const cell = { x: Math.floor(at.x) + 0.5, y: Math.floor(at.y) + 0.5 };
  const onWall = !hasRoom(world, cell, 0);
  return [at, ...NEARBY.map(({ x, y }) => ({ x: cell.x + x, y: cell.y + y }))].find(
    (place) =>
      world.contains(place) &&
      hasRoom(world, place, radius) &&
      (onWall || hasWay(world, cell, place, SIGHT_RADIUS)),
  );
}

/** Each could walk straight to the first. @param {Settings} settings @param {World} world @param {Point} at */
export function placesForUnits({ unitSize, unitCount }, world, at) {
  const { radius } = unitSize.value;
  const first = nearestRoom(world, at, radius);
  if (!first) return [];
  let left = unitCount.value;
  return formation(first, left, radius, (place) => {
    const fits =
      left > 0 &&
      world.contains(place) &&
      hasRoom(world, place, radius) &&
      hasWay(world, first, place, radius);
    left -= Number(fits);
    return fits;
  });
}

// Draws a field from a sheet of samples: lines of equal distance, and arrows.

/** @import { Sheet } from "./overlay.js" */

const CONTOURS = 22;
const ARROW_GAP = 27; // Pixels.

/**
 * Marching squares, over the squares that have a route at all four corners.
 * @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {number} zoom
 */
export function drawContours(context, { lattice, survey: { costs }, nearest, farthest }, zoom) {
  if (!costs || farthest <= nearest) return;
  const { columns, rows, stride } = lattice;
  const interval = 2 ** Math.round(Math.log2((farthest - nearest) / CONTOURS));
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const steps = corners.map(([x, y]) => y * columns + x);
  context.beginPath();
  for (let y = 0; y + 1 < rows; ++y) {
    for (let x = 0; x + 1 < columns; ++x) {
      const i = y * columns + x;
      const most = Math.max(costs[i], costs[i + 1], costs[i + columns], costs[i + columns + 1]);
      const least = Math.min(costs[i], costs[i + 1], costs[i + columns], costs[i + columns + 1]);
      const level = Math.floor(most / interval) * interval;
      // A wide spread means a thin wall between the samples.
      if (level <= least || most - least > interval) continue;
      let crossings = 0;
      for (let side = 0; side < 4; ++side) {
        const next = (side + 1) % 4;
        const [from, to] = [costs[i + steps[side]], costs[i + steps[next]]];
        if (from < level === to < level) continue;
        const part = (level - from) / (to - from);
        const [dx, dy] = [0, 1].map(
          (axis) => corners[side][axis] * (1 - part) + corners[next][axis] * part,
        );
        context[crossings++ % 2 ? "lineTo" : "moveTo"](
          lattice.x + (x + dx + 0.5) * stride,
          lattice.y + (y + dy + 0.5) * stride,
        );
      }
    }
  }
  context.lineWidth = 1 / zoom;
  context.strokeStyle = "#0000002e";
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {number} zoom */
export function drawArrows(context, { lattice, survey: { directions } }, zoom) {
  if (!directions) return;
  const { columns, rows, stride } = lattice;
  const every = Math.max(Math.round(ARROW_GAP / (zoom * stride)), 1);
  const half = (0.27 * Math.min(every * stride * zoom, 1.4 * ARROW_GAP)) / zoom / 127;
  // Counted from the map's corner, so that they stay put as the view moves.
  const first = (/** @type {number} */ cell) => (every - ((cell / stride) % every)) % every;
  context.beginPath();
  for (let row = first(lattice.y); row < rows; row += every) {
    for (let column = first(lattice.x); column < columns; column += every) {
      const i = 2 * (row * columns + column);
      const [dx, dy] = [directions[i] * half, directions[i + 1] * half];
      if (dx === 0 && dy === 0) continue;
      const x = lattice.x + (column + 0.5) * stride;
      const y = lattice.y + (row + 0.5) * stride;
      context.moveTo(x - dx, y - dy);
      context.lineTo(x + dx, y + dy);
      context.moveTo(x + 0.4 * (dx - dy), y + 0.4 * (dy + dx));
      context.lineTo(x + dx, y + dy);
      context.lineTo(x + 0.4 * (dx + dy), y + 0.4 * (dy - dx));
    }
  }
  context.lineWidth = 1 / zoom;
  context.strokeStyle = "#ffffff70";
  context.stroke();
}

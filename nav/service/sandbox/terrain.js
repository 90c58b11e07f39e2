// A sketch of one profile's ground, from which the built-in scenes make their commands.

/** @import { Command, Pair } from "./api.js" */
/** A test of the centre of a cell. @typedef {(x: number, y: number) => boolean} Area */

export const BLOCKED = Infinity;
/** Blocked, but see-through. */
export const WATER = -Infinity;

/** From 0 to 1, and always the same for the same whole numbers. @param {number} x @param {number} y @param {number} seed */
export function scatter(x, y, seed) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 0) / 2 ** 32;
}

/** Smooth hills about `size` cells across, from -1 to 1. @param {number} x @param {number} y @param {number} size @param {number} seed */
export function hills(x, y, size, seed) {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const [s, t] = [x / size - column, y / size - row];
  const [u, v] = [s * s * (3 - 2 * s), t * t * (3 - 2 * t)];
  const top = scatter(column, row, seed) * (1 - u) + scatter(column + 1, row, seed) * u;
  const bottom = scatter(column, row + 1, seed) * (1 - u) + scatter(column + 1, row + 1, seed) * u;
  return 2 * (top * (1 - v) + bottom * v) - 1;
}

/** Within `radius` of a line through `points`, or of a lone point. @param {number} radius @param {Pair[]} points @returns {Area} */
export function near(radius, ...points) {
  return (x, y) =>
    points.some(([ax, ay], i) => {
      const [bx, by] = points[i + 1] ?? points[i];
      const [dx, dy] = [bx - ax, by - ay];
      const along = Math.min(
        Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0),
        1,
      );
      return (x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2 <= radius ** 2;
    });
}

/** All of `areas`, with their edges pushed about by up to `cells`. @param {number} cells @param {Area[]} areas @returns {Area} */
export function ragged(cells, ...areas) {
  return (x, y) => {
    const push = (/** @type {number} */ seed) =>
      cells * (0.72 * hills(x, y, 13, seed) + 0.28 * hills(x, y, 5, seed + 1));
    const [u, v] = [x + push(1), y + push(3)];
    return areas.some((area) => area(u, v));
  };
}

export class Terrain {
  /** @param {number} columns @param {number} rows @param {number} cost */
  constructor(columns, rows, cost = 1) {
    this.columns = columns;
    this.rows = rows;
    this.costs = new Float32Array(columns * rows).fill(cost);
  }

  /** @param {number} cost @param {Area} area */
  paint(cost, area) {
    for (let y = 0, i = 0; y < this.rows; ++y) {
      for (let x = 0; x < this.columns; ++x, ++i) if (area(x + 0.5, y + 0.5)) this.costs[i] = cost;
    }
    return this;
  }

  /** Paints only what is open. @param {number} cost @param {Area} area */
  cover(cost, area) {
    return this.paint(cost, (x, y) => this.isOpen(x, y) && area(x, y));
  }

  /** @param {number} cost @param {number} x @param {number} y @param {number} columns @param {number} rows */
  fill(cost, x, y, columns, rows) {
    for (let row = y; row < y + rows; ++row) {
      this.costs.fill(cost, row * this.columns + x, row * this.columns + x + columns);
    }
    return this;
  }

  /** @param {number} x @param {number} y */
  isOpen(x, y) {
    return (
      x >= 0 &&
      x < this.columns &&
      Number.isFinite(this.costs[Math.floor(y) * this.columns + Math.floor(x)])
    );
  }

  /** @returns {Command} */
  create() {
    return { op: "create", width: this.columns, height: this.rows };
  }

  /** @returns {Command} */
  write(profile = 0) {
    const runs = [];
    for (let start = 0, end = 0; start < this.costs.length; start = end) {
      const cost = this.costs[start];
      while (this.costs[end] === cost) ++end;
      runs.push({
        length: end - start,
        ...(Number.isFinite(cost) ? cost !== 1 && { cost } : { blocked: true }),
        ...(cost === WATER && { see_through: true }),
      });
    }
    return {
      op: "edit",
      profile,
      edits: [{ type: "runs", cell: [0, 0], size: [this.columns, this.rows], runs }],
    };
  }
}

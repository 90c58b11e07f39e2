// The cells of one profile, and a picture of them with a pixel for each. A map of up to MOST_SIDE
// cells a side is held whole. Of a larger one it holds what is near the view, thinned out to fit.
import { makeCanvas } from "./dom.js";
import { MUD, ROAD, WALL, WATER, costColor } from "./palette.js";

/** @import { Frame, Lattice } from "./api.js" */
/** @import { Camera } from "./camera.js" */

export const CHUNK = 32;
const MOST_SIDE = 2048;

/**
 * The lattice that the view needs. It changes only with a long pan or a large zoom.
 * @param {Camera} camera
 * @returns {Lattice}
 */
export function groundLattice(camera) {
  const view = camera.visible();
  const span = Math.max(view.right - view.left, view.bottom - view.top);
  const step = MOST_SIDE / 8;
  let stride = 1;
  const fitsWhole = () => Math.max(camera.columns, camera.rows) <= MOST_SIDE * stride;
  while (!fitsWhole() && span > (MOST_SIDE - step) * stride) stride *= 2;

  /** @param {number} from @param {number} to @param {number} cells */
  const along = (from, to, cells) => {
    const samples = Math.ceil(cells / stride);
    const wanted = Math.round(((from + to) / 2 / stride - MOST_SIDE / 2) / step) * step;
    const first = Math.max(Math.min(wanted, Math.ceil((samples - MOST_SIDE) / step) * step), 0);
    return [first * stride, Math.min(MOST_SIDE, samples - first)];
  };
  const [x, columns] = along(view.left, view.right, camera.columns);
  const [y, rows] = along(view.top, view.bottom, camera.rows);
  return { x, y, columns, rows, stride };
}

/** The index of the sample that stands for a place, or -1. @param {Lattice} lattice @param {number} x @param {number} y */
export function sampleAt(lattice, x, y) {
  const { columns, rows, stride } = lattice;
  const column = Math.floor((x - lattice.x) / stride);
  const row = Math.floor((y - lattice.y) / stride);
  return column < 0 || row < 0 || column >= columns || row >= rows ? -1 : row * columns + column;
}

/** @param {number} cost Minus infinity for water. @param {boolean} asCosts */
function pixelOf(cost, asCosts) {
  if (cost === Infinity) return [...WALL, 255];
  if (cost === -Infinity) return [...WATER, 255];
  if (cost === 1) return [0, 0, 0, 0];
  if (asCosts) return [...costColor(cost), 235];
  return cost < 1 ? [...ROAD, 130] : [...MUD, Math.min(165 + 22 * Math.log2(cost), 230)];
}

export class Ground {
  /** @type {number | null} */
  revision = null;
  #asCosts = false;

  /** @param {Lattice} lattice @param {number} profile */
  constructor(lattice, profile) {
    this.lattice = lattice;
    this.profile = profile;
    /** Row by row, and infinite where blocked. */
    this.costs = new Float32Array(lattice.columns * lattice.rows);
    /** 1 where the ground is blocked but see-through. */
    this.water = new Uint8Array(this.costs.length);
    this.context = makeCanvas(lattice.columns, lattice.rows);
    this.image = new ImageData(lattice.columns, lattice.rows);
  }

  /** Takes the blocks that changed. @param {Frame} frame */
  update({ blocks, runLengths, runCosts, revision }) {
    if (!blocks) return;
    const { columns, rows } = this.lattice;
    let run = -1;
    let left = 0;
    for (let i = 0; i < blocks.length; i += 2) {
      const [x0, y0] = [blocks[i], blocks[i + 1]];
      const [width, height] = [Math.min(CHUNK, columns - x0), Math.min(CHUNK, rows - y0)];
      for (let y = y0; y < y0 + height; ++y) {
        for (let x = x0; x < x0 + width; ++x, --left) {
          if (left === 0) left = runLengths[++run];
          this.costs[y * columns + x] = Math.abs(runCosts[run]);
          this.water[y * columns + x] = Number(runCosts[run] < 0);
        }
      }
      this.#paint(x0, y0, width, height);
    }
    this.revision = revision;
  }

  /** Undefined for a cell that is not held. @param {number} x @param {number} y */
  costAt(x, y) {
    const sample = sampleAt(this.lattice, x, y);
    return sample < 0 ? undefined : this.costs[sample];
  }

  /** @param {boolean} asCosts On a scale of cost, instead of as mud and road. */
  picture(asCosts) {
    if (asCosts !== this.#asCosts) {
      this.#asCosts = asCosts;
      this.#paint(0, 0, this.lattice.columns, this.lattice.rows);
    }
    return this.context.canvas;
  }

  /** @param {number} x0 @param {number} y0 @param {number} width @param {number} height */
  #paint(x0, y0, width, height) {
    const pixels = new Uint32Array(this.image.data.buffer);
    const pixel = new Uint32Array(1);
    let last = NaN;
    for (let y = y0; y < y0 + height; ++y) {
      const start = y * this.lattice.columns + x0;
      for (let i = start; i < start + width; ++i) {
        const cost = this.water[i] ? -Infinity : this.costs[i];
        if (cost !== last) {
          last = cost;
          new Uint8ClampedArray(pixel.buffer).set(pixelOf(last, this.#asCosts));
        }
        pixels[i] = pixel[0];
      }
    }
    this.context.putImageData(this.image, 0, 0, x0, y0, width, height);
  }
}

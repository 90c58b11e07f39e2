// Crowds are written straight into an image. Thousands of calls to drawImage take several times as
// long where the browser has no GPU. The image has CSS pixels, so a dense screen costs no more.
import { makeCanvas } from "./dom.js";

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Rgba */

/** @param {string} color As #rrggbb. @param {number} alpha From 0 to 1. @returns {Rgba} */
export function toRgba(color, alpha) {
  const channel = (/** @type {number} */ at) => parseInt(color.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5), 255 * alpha];
}

export class Dots {
  #context = makeCanvas(1, 1);
  #image = new ImageData(1, 1);
  #ratio = 1;
  #width = 1;
  #height = 1;
  #empty = true;

  /** All sizes and places are in device pixels. @param {number} width @param {number} height */
  begin(width, height) {
    this.#ratio = Math.max(devicePixelRatio, 1);
    const size = {
      width: Math.ceil(width / this.#ratio) || 1,
      height: Math.ceil(height / this.#ratio) || 1,
    };
    if (size.width !== this.#width || size.height !== this.#height) {
      [this.#width, this.#height] = [size.width, size.height];
      Object.assign(this.#context.canvas, size);
      this.#image = new ImageData(size.width, size.height);
    }
    if (!this.#empty) this.#image.data.fill(0);
    this.#empty = true;
  }

  /** A disc with a soft edge. @param {number} x @param {number} y @param {number} radius @param {Rgba} color */
  add(x, y, radius, color) {
    const { data } = this.#image;
    const reach = Math.max(radius / this.#ratio, 0.7) + 0.5;
    const u = x / this.#ratio - 0.5;
    const v = y / this.#ratio - 0.5;
    const right = Math.min(u + reach, this.#width);
    const bottom = Math.min(v + reach, this.#height);
    for (let row = Math.max(Math.ceil(v - reach), 0); row < bottom; ++row) {
      for (let column = Math.max(Math.ceil(u - reach), 0); column < right; ++column) {
        const depth = reach - Math.sqrt((column - u) * (column - u) + (row - v) * (row - v));
        const alpha = Math.min(depth, 1) * color[3];
        const at = 4 * (row * this.#width + column);
        if (alpha <= data[at + 3]) continue;
        // A darker rim keeps neighbours apart, where there is room for one.
        const shade = reach > 2 && depth < 1 ? 0.6 : 1;
        data[at] = color[0] * shade;
        data[at + 1] = color[1] * shade;
        data[at + 2] = color[2] * shade;
        data[at + 3] = alpha;
      }
    }
    this.#empty = false;
  }

  /** @param {CanvasRenderingContext2D} context */
  finish(context) {
    if (this.#empty) return;
    this.#context.putImageData(this.#image, 0, 0);
    context.drawImage(
      this.#context.canvas,
      0,
      0,
      this.#width * this.#ratio,
      this.#height * this.#ratio,
    );
  }
}

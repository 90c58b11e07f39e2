// Tiny units are written straight into an image. Ten thousand calls to fillRect take several times
// as long where the browser has no GPU. The image has CSS pixels, so a dense screen costs no more.
import { makeCanvas } from "./dom.js";

/** As one pixel of an ImageData. @param {string} color As #rrggbb. @param {number} alpha */
export function packColor(color, alpha) {
  const channels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255 * alpha).buffer)[0];
}

export class Dots {
  #context = makeCanvas(1, 1);
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);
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
      this.#pixels = new Uint32Array(this.#image.data.buffer);
    }
    if (!this.#empty) this.#pixels.fill(0);
    this.#empty = true;
  }

  /** @param {number} x @param {number} y @param {number} radius @param {number} color From packColor. */
  add(x, y, radius, color) {
    const side = Math.max(Math.round((1.8 * radius) / this.#ratio), 1);
    const left = Math.round(x / this.#ratio - side / 2);
    const top = Math.round(y / this.#ratio - side / 2);
    for (let row = Math.max(top, 0); row < Math.min(top + side, this.#height); ++row) {
      for (let column = Math.max(left, 0); column < Math.min(left + side, this.#width); ++column) {
        this.#pixels[row * this.#width + column] = color;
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

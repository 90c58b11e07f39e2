// The prices that traffic has put on the ground in view, as pictures.
import { makeCanvas } from "./dom.js";
import { sampleAt } from "./ground.js";
import { PLUG, delayColor } from "./palette.js";

/** @import { Lattice } from "./api.js" */

// See nav/service/http/frame.h.
const STEPS = 32;
const PLUGGED = 255;
const DEAREST = 3 * STEPS; // The end of the colours: four times the cost.

const DELAY_PIXELS = Array.from({ length: PLUGGED }, (_, price) => {
  const share = Math.min(price / DEAREST, 1);
  return [...delayColor(share), 230 * Math.sqrt(share)];
});
const PLUG_PIXEL = [...PLUG, 170];

/** @param {Lattice} lattice @param {Uint8Array} prices @param {(price: number) => number[] | false} pixelOf */
function paint({ columns, rows }, prices, pixelOf) {
  const image = new ImageData(columns, rows);
  prices.forEach((price, i) => {
    const pixel = price > 0 && pixelOf(price);
    if (pixel) image.data.set(pixel, 4 * i);
  });
  const context = makeCanvas(columns, rows);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export class Traffic {
  /** @param {Lattice} lattice @param {Uint8Array} prices */
  constructor(lattice, prices) {
    this.lattice = lattice;
    this.prices = prices;
    this.delays = paint(lattice, prices, (price) => price < PLUGGED && DELAY_PIXELS[price]);
    this.plugs = paint(lattice, prices, (price) => price === PLUGGED && PLUG_PIXEL);
  }

  /** In words, or "" where traffic adds nothing. @param {number} x @param {number} y */
  describe(x, y) {
    const price = this.prices[sampleAt(this.lattice, x, y)];
    if (!price) return "";
    return price === PLUGGED ? "plugged" : `traffic ×${(1 + price / STEPS).toFixed(2)}`;
  }
}

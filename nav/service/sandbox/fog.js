// One team's fog of war over the ground in view, as a picture.
import { makeCanvas } from "./dom.js";
import { sampleAt } from "./ground.js";
import { FOG } from "./palette.js";

/** @import { Frame, Lattice } from "./api.js" */

/** In cells, for the units that the page makes. */
export const SIGHT_RANGE = 12;

// These two are in the order of flownav::Visibility.
const NAMES = ["unseen", "explored", "visible"];
const PIXELS = [245, 150, 0].map((alpha) => [...FOG, alpha]);

export class Fog {
  /** @param {Lattice} lattice @param {Frame} frame */
  constructor(lattice, { fog, hidden }) {
    this.lattice = lattice;
    this.states = fog;
    /** For each unit, 1 if it is of another team and in the fog. */
    this.hidden = hidden;
    const image = new ImageData(lattice.columns, lattice.rows);
    fog.forEach((state, i) => image.data.set(PIXELS[state], 4 * i));
    const context = makeCanvas(lattice.columns, lattice.rows);
    context.putImageData(image, 0, 0);
    this.picture = context.canvas;
  }

  /** In a word, or "" for a cell that is not in view. @param {number} x @param {number} y */
  describe(x, y) {
    return NAMES[this.states[sampleAt(this.lattice, x, y)]] ?? "";
  }
}

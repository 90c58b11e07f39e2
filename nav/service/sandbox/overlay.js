// The arrows and regions of the part of the map that is in view. It asks again when the view, the
// ground or the goal changes, and shows the last answer meanwhile.
import { Offline, fetchSurvey } from "./api.js";
import { makeCanvas, messageOf, notify } from "./dom.js";
import { NO_ROUTE, REGIONS, distanceColor } from "./palette.js";

/** @import { Lattice, Survey } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Rgb } from "./palette.js" */

const MOST_SAMPLES = 48000;
const MOST_SIDE = 500;
// Between requests it rests this many times as long as the last took, to leave time for the ticks.
const REST = 3;
const MOST_REST_MILLISECONDS = 500;
const DISTANCE_COLORS = Array.from({ length: 512 }, (_, i) => distanceColor(i / 511));

/** @param {Camera} camera @returns {Lattice} */
export function latticeOf(camera) {
  const { left, top, right, bottom } = camera.visible();
  const [width, height] = [right - left, bottom - top];
  const stride = Math.ceil(
    Math.max(Math.sqrt((width * height) / MOST_SAMPLES), Math.max(width, height) / MOST_SIDE),
  );
  const [x, y] = [left - (left % stride), top - (top % stride)];
  return {
    x,
    y,
    columns: Math.ceil((right - x) / stride),
    rows: Math.ceil((bottom - y) / stride),
    stride,
  };
}

/** @param {Lattice} lattice @param {(index: number) => Rgb} colorOf */
function paint({ columns, rows }, colorOf) {
  const image = new ImageData(columns, rows);
  image.data.fill(255);
  for (let i = 0, { data } = image; i < columns * rows; ++i) {
    const color = colorOf(i);
    for (let channel = 0; channel < 3; ++channel) data[4 * i + channel] = color[channel];
  }
  const context = makeCanvas(columns, rows);
  context.putImageData(image, 0, 0);
  return context.canvas;
}

/** One answer of the service. */
export class Sheet {
  /**
   * @param {Lattice} lattice
   * @param {Survey} survey
   * @param {Sheet | null} previous
   */
  constructor(lattice, survey, previous) {
    this.lattice = lattice;
    this.survey = survey;
    this.hues = this.#chooseHues(previous);
    this.regions = paint(lattice, (i) =>
      survey.regions[i] ? REGIONS[this.hues[survey.regions[i]] % REGIONS.length] : NO_ROUTE,
    );
    this.nearest = Infinity;
    this.farthest = 0;
    for (const cost of survey.costs ?? []) {
      if (cost < this.nearest) this.nearest = cost;
      if (cost > this.farthest && cost < Infinity) this.farthest = cost;
    }
    this.distances = survey.costs && this.#paintDistances(survey.costs);
  }

  /** The hue at a cell, if any. @param {number} x @param {number} y */
  hueAt(x, y) {
    const { lattice } = this;
    const column = Math.floor((x - lattice.x) / lattice.stride);
    if (column < 0 || column >= lattice.columns) return undefined;
    const region =
      this.survey.regions[Math.floor((y - lattice.y) / lattice.stride) * lattice.columns + column];
    return region ? this.hues[region] : undefined;
  }

  /**
   * Regions are numbered anew each time. So that colours do not jump, each takes the hue that was
   * there before, the largest first.
   * @param {Sheet | null} previous
   */
  #chooseHues(previous) {
    const { x, y, columns, stride } = this.lattice;
    /** @type {Map<number, {size: number, before?: number}>} */
    const found = new Map();
    this.survey.regions.forEach((number, i) => {
      if (number === 0) return;
      let region = found.get(number);
      if (!region) found.set(number, (region = { size: 0 }));
      ++region.size;
      region.before ??= previous?.hueAt(
        x + (i % columns) * stride,
        y + Math.floor(i / columns) * stride,
      );
    });
    /** @type {number[]} */
    const hues = [];
    const taken = new Set();
    const bySize = [...found].sort(([, a], [, b]) => b.size - a.size);
    for (const [number, { before }] of bySize) {
      if (before !== undefined && !taken.has(before)) taken.add((hues[number] = before));
    }
    let fresh = 0;
    for (const [number] of bySize) {
      while (taken.has(fresh)) ++fresh;
      hues[number] ??= fresh++;
    }
    return hues;
  }

  /** @param {Float32Array} costs */
  #paintDistances(costs) {
    const { columns } = this.lattice;
    const { regions } = this.survey;
    const scale = (DISTANCE_COLORS.length - 1) / (this.farthest - this.nearest || 1);
    // The picture is stretched smoothly, so a wall takes a neighbour's colour, or it would bleed.
    const around = [-1, 1, -columns, columns, -columns - 1, 1 - columns, columns - 1, columns + 1];
    return paint(this.lattice, (i) => {
      const from = regions[i] ? 0 : (around.find((step) => costs[i + step] < Infinity) ?? 0);
      const cost = costs[i + from];
      return cost < Infinity
        ? DISTANCE_COLORS[Math.round((cost - this.nearest) * scale)]
        : NO_ROUTE;
    });
  }
}

export class Overlay {
  /** @type {Sheet | null} */
  sheet = null;
  version = 0;
  #subject = "";
  #asked = "";
  #busy = false;

  /** Whether the sheet is that of the last call to `advance`. */
  settled = true;

  /** Call it for each picture. @param {App} app */
  advance({ world, settings, camera, goal }) {
    if (!world) return;
    const { arrows, regions } = settings.overlays;
    const aim = arrows && goal ? world.toUnits(goal) : undefined;
    const subject = [world.frame.world, settings.profile, Boolean(aim || regions)].join();
    if (subject !== this.#subject) this.#show(null);
    this.#subject = subject;

    const request = {
      lattice: latticeOf(camera),
      profile: settings.profile,
      radius: settings.overlaySize.value.radius * world.frame.cellSize,
      goal: aim,
    };
    const question = JSON.stringify([subject, world.frame.revision, request]);
    if (!aim && !regions) this.#asked = question;
    this.settled = !this.#busy && question === this.#asked;
    if (this.#busy || this.settled) return;
    this.#asked = question;
    this.#ask(request, subject);
  }

  /** @param {{lattice: Lattice}} request @param {string} subject */
  async #ask(request, subject) {
    this.#busy = true;
    const start = performance.now();
    try {
      const survey = await fetchSurvey(request);
      if (!survey.ready) this.#asked = "";
      else if (subject === this.#subject)
        this.#show(new Sheet(request.lattice, survey, this.sheet));
    } catch (error) {
      if (!(error instanceof Offline)) notify(messageOf(error), "error");
    }
    setTimeout(
      () => (this.#busy = false),
      Math.min(REST * (performance.now() - start), MOST_REST_MILLISECONDS),
    );
  }

  /** @param {Sheet | null} sheet */
  #show(sheet) {
    this.sheet = sheet;
    ++this.version;
  }
}

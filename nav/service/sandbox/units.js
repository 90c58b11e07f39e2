// The agents, as flat arrays in cells, and which of them are selected.

/** @import { Frame } from "./api.js" */
/** @import { Point } from "./camera.js" */

/** The values of flownav::AgentState. */
export const STATES = { idle: 0, moving: 1, arrived: 2, unreachable: 3, stuck: 4 };

/** Units in these states show it even when the rest have their team's colour. @param {number} state */
export const needsHelp = (state) => state === STATES.unreachable || state === STATES.stuck;

/** In cells, and cells a second. They need gaps of 1, 2, 3 and 5 cells. */
export const SIZES = [
  { name: "Small", mark: "S", radius: 0.4, speed: 7 },
  { name: "Medium", mark: "M", radius: 0.9, speed: 6 },
  { name: "Large", mark: "L", radius: 1.4, speed: 5.5 },
  { name: "Huge", mark: "XL", radius: 2.4, speed: 5 },
];

/**
 * Places for units of `radius` in a honeycomb round `center`, nearest first.
 * @param {Point} center
 * @param {number} count There are fewer if `fits` refuses most places.
 * @param {number} radius
 * @param {(place: Point) => boolean} fits
 */
export function formation(center, count, radius, fits) {
  const gap = radius * 2 + 0.3;
  const reach = Math.ceil(Math.sqrt(count)) + 2;
  const offsets = [];
  for (let row = -reach; row <= reach; ++row) {
    for (let column = -reach; column <= reach; ++column) {
      offsets.push({ x: (column + (row & 1) / 2) * gap, y: row * gap * 0.87 });
    }
  }
  return offsets
    .sort((a, b) => a.x * a.x + a.y * a.y - (b.x * b.x + b.y * b.y))
    .map(({ x, y }) => ({ x: center.x + x, y: center.y + y }))
    .filter(fits)
    .slice(0, count);
}

export class Units {
  /** @type {number | null} */
  roster = null;
  /** @type {Float64Array} */
  ids = new Float64Array();
  /** @type {Float32Array} */
  radii = new Float32Array();
  /** @type {Uint8Array} */
  profiles = new Uint8Array();
  /** @type {Uint8Array} */
  teams = new Uint8Array();
  /** @type {Uint8Array} */
  states = new Uint8Array();
  /** @type {Int8Array} */
  headings = new Int8Array();
  selected = new Uint8Array();
  /** Where they are drawn: x, then y. They glide from there to where the last tick left them. */
  shown = new Float32Array();
  #target = new Float32Array();
  #glideEnd = 0;
  #shownAt = 0;

  /** @param {Frame} frame @param {number} glideEnd When they should have got there. */
  update(frame, glideEnd) {
    const { origin, cellSize, ids } = frame;
    const target = new Float32Array(frame.positions.length);
    for (let i = 0; i < target.length; ++i)
      target[i] = (frame.positions[i] - origin[i & 1]) / cellSize;
    if (ids) {
      const selected = new Set(this.selectedIds());
      this.selected = Uint8Array.from(ids, (id) => Number(selected.has(id)));
      this.radii = frame.radii.map((radius) => radius / cellSize);
      Object.assign(this, {
        ids,
        roster: frame.roster,
        profiles: frame.profiles,
        teams: frame.teams,
      });
      this.shown = target.slice();
    }
    this.states = frame.states;
    this.headings = frame.headings;
    this.#target = target;
    this.#glideEnd = Math.max(glideEnd, this.#glideEnd, this.#shownAt + 1);
  }

  /** Returns whether they may have moved. @param {number} now */
  glide(now) {
    const left = this.#glideEnd - this.#shownAt;
    const part = Math.min((now - this.#shownAt) / left, 1);
    this.#shownAt = now;
    if (left <= 0) return false;
    const [shown, target] = [this.shown, this.#target];
    for (let i = 0; i < shown.length; ++i) shown[i] += (target[i] - shown[i]) * part;
    return true;
  }

  selectedIds() {
    return Array.from(this.ids).filter((_, i) => this.selected[i]);
  }

  /** @param {(index: number) => boolean} wanted */
  select(wanted) {
    this.selected = this.selected.map((_, i) => Number(wanted(i)));
  }

  /** Whether unit `i` touches the box with these corners. @param {number} i @param {Point} a @param {Point} b */
  touches(i, a, b) {
    const dx = Math.abs(this.shown[2 * i] - (a.x + b.x) / 2) - Math.abs(a.x - b.x) / 2;
    const dy = Math.abs(this.shown[2 * i + 1] - (a.y + b.y) / 2) - Math.abs(a.y - b.y) / 2;
    return Math.max(dx, 0) ** 2 + Math.max(dy, 0) ** 2 <= this.radii[i] ** 2;
  }

  /** @param {number} state */
  count(state) {
    return this.states.reduce((sum, each) => sum + Number(each === state), 0);
  }
}

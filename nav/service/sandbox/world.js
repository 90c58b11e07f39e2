// The page's copy of one world. Only frames from the service change it.
import { run } from "./api.js";
import { Building } from "./buildings.js";
import { readLinks } from "./links.js";
import { Units } from "./units.js";

/** @import { Frame, Pair } from "./api.js" */
/** @import { Point } from "./camera.js" */
/** @import { Fog } from "./fog.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Link } from "./links.js" */
/** @import { Traffic } from "./traffic.js" */

/**
 * @typedef {object} TileWork
 * @property {number} x In tiles.
 * @property {number} y
 * @property {number} profile
 * @property {boolean} repaired Otherwise it was only solved.
 * @property {number} tick
 * @property {number} time When the page heard of it.
 */

/** How long a tile glows after its tick, which is too short to be seen. */
export const GLOW_MILLISECONDS = 1600;

export class World {
  units = new Units();
  /** @type {Ground | null} */
  ground = null;
  /** Null while its overlay is off. @type {Traffic | null} */
  traffic = null;
  /** Likewise. @type {Fog | null} */
  fog = null;
  /** @type {Building[]} */
  buildings = [];
  /** @type {Link[]} */
  links = [];
  /** Of the links too. */
  buildingsVersion = -1;
  /** @type {Map<string, TileWork>} */
  work = new Map();
  /** The tiles of the last tick, on all profiles. */
  lastTick = { tick: -1, solved: 0, repaired: 0 };
  /** @type {{milliseconds: number, solved: number, repaired: number}[]} */
  recentTicks = [];

  /** @param {Frame} frame */
  constructor(frame) {
    this.frame = frame;
  }

  /** @param {Frame} frame @param {number} glideEnd */
  async update(frame, glideEnd) {
    this.frame = frame;
    this.units.update(frame, glideEnd);
    if (frame.tick !== this.lastTick.tick) this.#noteTick(frame);
    if (frame.obstacles === this.buildingsVersion) return;
    const { obstacles } = await run({ op: "obstacles" });
    this.buildings = /** @type {{position: Pair}[]} */ (obstacles).map(
      (listed) => new Building(listed, this.toCells(listed.position), frame.cellSize),
    );
    this.links = await readLinks(this);
    this.buildingsVersion = frame.obstacles;
  }

  /** @param {Pair} position @returns {Point} */
  toCells([x, y]) {
    const { origin, cellSize } = this.frame;
    return { x: (x - origin[0]) / cellSize, y: (y - origin[1]) / cellSize };
  }

  /** To a 64th of a cell, which keeps a scenario readable. @param {Point} point @returns {Pair} */
  toUnits({ x, y }) {
    const { origin, cellSize } = this.frame;
    return [
      origin[0] + (Math.round(x * 64) / 64) * cellSize,
      origin[1] + (Math.round(y * 64) / 64) * cellSize,
    ];
  }

  /** @param {Point} point */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.frame.columns && y < this.frame.rows;
  }

  /**
   * The smallest one there, so that a large area does not hide what stands on it.
   * @param {Point} point @param {number} profile @param {number} slack
   */
  buildingAt(point, profile, slack) {
    return this.buildings
      .filter((building) => building.isOn(profile) && building.contains(point, slack))
      .sort((a, b) => a.outline.reach - b.outline.reach)
      .at(0);
  }

  /** @param {Frame} frame */
  #noteTick({ work, tick, milliseconds }) {
    const time = performance.now();
    for (const [key, tile] of this.work) {
      if (time - tile.time > GLOW_MILLISECONDS) this.work.delete(key);
    }
    this.lastTick = { tick, solved: 0, repaired: 0 };
    for (let i = 0; i < work.length; i += 5) {
      const [x, y, profile, visits, repairs] = work.subarray(i, i + 5);
      this.work.set(`${x},${y},${profile}`, { x, y, profile, repaired: repairs > 0, tick, time });
      this.lastTick.solved += Number(visits > 0);
      this.lastTick.repaired += Number(repairs > 0);
    }
    this.recentTicks = [...this.recentTicks.slice(-79), { milliseconds, ...this.lastTick }];
  }
}

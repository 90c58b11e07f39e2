// Who lets time pass: this page, another tab, a program, or nobody. The tabs agree through a note
// on the world, so that only one of them sends the steps, and any of them can pause it.

/** @import { Frame } from "./api.js" */

// Ticks that another client sent count as running for this long.
const LINGER_MILLISECONDS = 1200;

export class Clock {
  tab = 1 + Math.floor(Math.random() * 2 ** 31);
  /** Whether this page sends the steps. */
  running = false;
  /** The tab that last said that it does, or 0. */
  #driver = 0;
  #movedAt = -Infinity;
  #stoppedAt = -Infinity;

  /** @returns {"here" | "tab" | "program" | "paused"} */
  get state() {
    if (this.running) return "here";
    if (performance.now() - this.#movedAt > LINGER_MILLISECONDS) return "paused";
    return this.#driver && this.#driver !== this.tab ? "tab" : "program";
  }

  /** @param {Frame} frame @param {number} expected The tick that this page's steps account for. */
  update({ tick, notes: { driver = 0 } }, expected) {
    const now = performance.now();
    if (this.#driver && !driver) [this.#movedAt, this.#stoppedAt] = [-Infinity, now];
    this.#driver = driver;
    if (driver !== this.tab) this.running = false;
    // A tab that is paused from another sends one more step before it hears of that.
    if (tick > expected && (driver || now - this.#stoppedAt > LINGER_MILLISECONDS))
      this.#movedAt = now;
  }
}

// Undo and redo. They are commands too, sent after those that they take back, so the units keep
// walking and a scenario has it all.
import { run, runAll } from "./api.js";

/** @import { Reply } from "./api.js" */

/** Makes a change, and returns the one that takes it back. @typedef {() => Promise<Change>} Change */

const MOST_CHANGES = 500;

/** What is put back gets a new id, and older changes still name the old one. */
class Successors {
  /** @type {Map<number, number>} */
  #next = new Map();

  /** @param {number | undefined} old @param {number} id */
  note(old, id) {
    if (old !== undefined) this.#next.set(this.latest(old), id);
  }

  /** @param {number} id */
  latest(id) {
    for (let next = this.#next.get(id); next !== undefined; next = this.#next.get(id)) id = next;
    return id;
  }
}

export class History {
  /** @type {Change[]} */
  undos = [];
  /** @type {Change[]} */
  redos = [];
  #obstacles = new Successors();
  #agents = new Successors();

  /** @param {Change} undo Takes back what was just done. */
  push(undo) {
    this.undos = [...this.undos.slice(1 - MOST_CHANGES), undo];
    this.redos = [];
  }

  /** @param {Change} change */
  async make(change) {
    this.push(await change());
  }

  async undo() {
    const change = this.undos.pop();
    if (change) this.redos.push(await change());
  }

  async redo() {
    const change = this.redos.pop();
    if (change) this.undos.push(await change());
  }

  /** @param {unknown[]} edits @param {number} profile @returns {Change} */
  edit(edits, profile) {
    return async () => this.edit((await run({ op: "edit", edits, profile })).undo, profile);
  }

  /** @param {Reply} keys @param {number} [old] Its id before it was removed. @returns {Change} */
  addBuilding(keys, old) {
    return async () => {
      const { id } = await run({ op: "add_obstacle", ...keys });
      this.#obstacles.note(old, id);
      return this.removeBuilding(id, keys);
    };
  }

  /** @param {number} id @param {Reply} keys @returns {Change} */
  removeBuilding(id, keys) {
    return async () => {
      await run({ op: "remove_obstacle", id: this.#obstacles.latest(id) });
      return this.addBuilding(keys, id);
    };
  }

  /** @param {number} id @param {number[]} from @param {number[]} to @returns {Change} */
  moveBuilding(id, from, to) {
    return async () => {
      await run({ op: "update_obstacle", id: this.#obstacles.latest(id), position: to });
      return this.moveBuilding(id, to, from);
    };
  }

  /**
   * @param {Reply[]} groups Each has the keys of `add_agents`.
   * @param {number[]} old Their ids before they were removed.
   * @returns {Change}
   */
  addUnits(groups, old = []) {
    return async () => {
      const replies = await runAll(groups.map((keys) => ({ op: "add_agents", ...keys })));
      const ids = replies.flatMap((reply) => reply.ids);
      ids.forEach((id, i) => this.#agents.note(old[i], id));
      return this.removeUnits(ids);
    };
  }

  /** They come back where they stood, with no orders. @param {number[]} ids @returns {Change} */
  removeUnits(ids) {
    return async () => {
      const agents = ids.map((id) => this.#agents.latest(id));
      const units = await runAll(agents.map((id) => ({ op: "agent", id })));
      await run({ op: "remove_agents", agents });
      return this.addUnits(units.map(keysOfUnit), agents);
    };
  }
}

const NOT_UNIT_KEYS = ["ok", "id", "position", "velocity", "state", "holding", "queued", "order"];

/** @param {Reply} unit The reply to `agent`. */
function keysOfUnit(unit) {
  const keys = Object.entries(unit).filter(([key]) => !NOT_UNIT_KEYS.includes(key));
  return { ...Object.fromEntries(keys), positions: [unit.position] };
}

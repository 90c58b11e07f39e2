// Keeps a copy of the world, and offers it back when the service has lost it: to a restart, or to
// another client. A world that was edited by hand also goes to IndexedDB, to outlast a reload.
import { call, run } from "./api.js";
import { base64Of, download, find, onClick, setText } from "./dom.js";

/** @import { Frame } from "./api.js" */
/** @import { App, Title } from "./app.js" */

/**
 * @typedef {object} Copy
 * @property {number} world
 * @property {number} service
 * @property {Title} title
 * @property {boolean} edited
 * @property {boolean} byHand Edited in a page, and not only by a program.
 * @property {number} time
 * @property {Blob} save
 */

// After an edit a copy is taken at once. Ticks and orders wait this long.
const LAZY_MILLISECONDS = 2000;
// It rests this many times as long as the last copy took, to leave time for the ticks.
const REST = 10;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const database = (async () => {
  const request = indexedDB.open("flownav");
  request.onupgradeneeded = () => request.result.createObjectStore("copies", { keyPath: "world" });
  return resultOf(request);
})();

/**
 * A browser may refuse to store anything. The copy in memory is then the only one.
 * @template T @param {(copies: IDBObjectStore) => IDBRequest<T>} use
 */
const stored = (use) =>
  database
    .then((open) => resultOf(use(open.transaction("copies", "readwrite").objectStore("copies"))))
    .catch(() => undefined);

export class Keeper {
  /** @type {Copy[]} */
  offers = [];
  /** Of the world on show. At first, those of earlier visits. @type {Promise<Copy[]>} */
  #copies = stored((copies) => copies.getAll()).then((all) => all ?? []);
  #taken = { edits: "", rest: "", time: 0, pause: 0 };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    onClick("restore", () => this.#restore(this.offers[0]));
    onClick("download-copy", () => download(this.offers[0].save, "world.flownav"));
    onClick("discard", () => this.#withdraw(this.offers[0]));
  }

  /** Whether it is time for `take`. */
  get due() {
    if (!this.app.world || this.#isStock()) return false;
    const [edits, rest] = stateOf(this.app);
    const waited = performance.now() - this.#taken.time - this.#taken.pause;
    if (edits !== this.#taken.edits) return waited >= 0;
    return rest !== this.#taken.rest && waited >= LAZY_MILLISECONDS;
  }

  /** Only within a task. */
  async take() {
    const { app } = this;
    const { world } = app;
    if (!world) return;
    const [edits, rest] = stateOf(app);
    const time = performance.now();
    this.#taken = { edits, rest, time, pause: 0 };
    const save = await call("v1/save")
      .then((response) => response.blob())
      .catch(() => null);
    this.#taken.pause = REST * (performance.now() - time);
    if (app.history.undos.length > 0) app.note({ byHand: true });
    // This tells whether the save was still of the same world.
    await app.refresh();
    if (!save || app.world !== world) return;
    const { world: id = 0, service, notes } = world.frame;
    const { name, about, profiles } = app.title;
    const copy = {
      world: id,
      service,
      title: { name, about, profiles },
      edited: app.edited,
      byHand: app.edited && Boolean(notes.byHand),
      time: Date.now(),
      save,
    };
    this.#copies = Promise.resolve([copy]);
    if (copy.byHand) await stored((copies) => copies.put(copy));
  }

  /**
   * The service no longer has the world on show, or the page has only just started.
   * @param {Frame} frame What it has now.
   * @param {boolean} wanted Whether this page replaced it.
   */
  async leave(frame, wanted) {
    const copies = await this.#copies;
    this.#copies = Promise.resolve(copies.filter(({ world }) => world === frame.world));
    for (const copy of copies.filter(({ world }) => world !== frame.world)) {
      const restarted = copy.service !== frame.service;
      const missed = copy.byHand || (restarted && (copy.edited || frame.world === undefined));
      if (missed && (restarted || !wanted) && !this.#isStock()) this.offers.unshift(copy);
      else await stored((all) => all.delete(copy.world));
    }
  }

  show() {
    const [copy] = this.offers;
    find("offer", HTMLElement).hidden = !copy;
    if (!copy) return;
    const cause =
      copy.service === this.app.service
        ? "Another tab or program has replaced"
        : "The service has restarted, and lost";
    const time = new Date(copy.time).toLocaleString();
    setText("offer-text", `${cause} “${copy.title.name}”. This page has a copy from ${time}.`);
  }

  /** A scene that nobody has edited can be picked again. */
  #isStock() {
    return this.app.title.builtIn && !this.app.edited;
  }

  /** @param {Copy} copy */
  async #restore(copy) {
    await this.app.replace(`the copy of “${copy.title.name}”`, async () => {
      await run({ op: "load", data: await base64Of(copy.save) });
      // No count of edits is below this one, so it is as edited as it was.
      await this.app.adopt(copy.title, { made: copy.edited ? -1 : 0, byHand: copy.byHand });
      this.app.setRunning(false);
      await this.take();
      await this.#withdraw(copy);
    });
  }

  /** @param {Copy} copy */
  async #withdraw(copy) {
    this.offers = this.offers.filter((other) => other !== copy);
    await stored((copies) => copies.delete(copy.world));
  }
}

/** What calls for a copy at once, and what may wait. @param {App} app */
function stateOf({ world, history }) {
  const { world: id, edits, tick, goal } = world?.frame ?? {};
  return [[id, edits, history.undos.length].join(), [tick, goal].join()];
}

// What blocks and what costs in the map that is open. A tick loads it again with one more rule. The
// service keeps the rules with that map, so they never reach another.
import { call } from "./api.js";
import { find, make, setText } from "./dom.js";

/** @import { App } from "./app.js" */

/**
 * See flownav::formats::MapOutcome.
 * @typedef {{name: string, kind: string, profile: number, count: number, blocked: number,
 *   costly: number, cost: number | null, see_through: number}} Outcome
 *
 * @typedef {object} OpenMap
 * @property {string} file
 * @property {string} level
 * @property {string[]} warnings
 * @property {{blocked: string[], costs: Record<string, number>, see_through: string[], conventions: boolean}} rules
 * @property {{outcomes: Outcome[], levels: {name: string, world: string}[]}} info
 */

// More would only be the ids of a huge CSV, and would stall the page.
const MOST_ROWS = 1000;

/** @param {object} request @returns {Promise<OpenMap | null>} */
const fetchMap = async (request) => (await (await call("sandbox/map", request)).json()).map;

/** @param {string[]} names @param {string} name @param {boolean} wanted */
const listed = (names, name, wanted) => [
  ...names.filter((other) => other !== name),
  ...(wanted ? [name] : []),
];

/** @param {OpenMap["rules"]} rules @param {string} name @param {boolean} blocks @param {number} [cost] */
function ruled(rules, name, blocks, cost) {
  const costs = Object.entries(rules.costs).filter(([other]) => other !== name);
  if (cost !== undefined) costs.push([name, cost]);
  return {
    ...rules,
    blocked: listed(rules.blocked, name, blocks),
    costs: Object.fromEntries(costs),
  };
}

/** @param {Outcome} outcome */
function describe({ kind, count, blocked, costly, cost }) {
  const share = (/** @type {number} */ some) => (some < count ? ` (${some} of ${count})` : "");
  const effects = [
    blocked && `blocks${share(blocked)}`,
    costly && `${cost === null ? "costs vary" : `costs ${cost}`}${share(costly)}`,
  ].filter(Boolean);
  return `${kind} · ${effects.join(", ") || "neither"}`;
}

export class MapPanel {
  /** @type {number | undefined} */
  #world;
  /** @type {OpenMap | null} */
  #map = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const levels = find("map-level", HTMLSelectElement);
    levels.addEventListener("change", () => {
      const level = levels.value;
      this.#change(({ rules }) => fetchMap({ rules, level }));
    });
  }

  /** Call it for each picture. */
  advance() {
    const world = this.app.world?.frame.world;
    if (world === this.#world) return;
    this.#world = world;
    this.app.act(async () => {
      this.#map = await fetchMap({});
      this.#show();
    });
  }

  /** @param {(map: OpenMap) => Promise<unknown>} reload */
  async #change(reload) {
    const { app } = this;
    await app.replace("its map, loaded again", async () => {
      // The one on show may be a tick behind.
      const map = await fetchMap({});
      if (!map || map.file !== this.#map?.file) return;
      const [view, { running }, { about }] = [{ ...app.camera }, app.clock, app.title];
      await reload(map);
      await app.adopt({ name: map.file, about });
      app.setRunning(running);
      if (view.columns === app.camera.columns && view.rows === app.camera.rows)
        Object.assign(app.camera, view);
    });
    // If nothing was loaded, this takes the tick back.
    this.#world = undefined;
  }

  /**
   * A tick that takes back an earlier one only drops that rule, if the conventions then agree.
   * @param {Outcome} outcome @param {boolean} blocks
   */
  #setBlocks({ name, kind }, blocks) {
    this.#change(async ({ rules, level }) => {
      if (blocks ? rules.costs[name] === 1 : rules.blocked.includes(name)) {
        const map = await fetchMap({ rules: ruled(rules, name, false), level });
        const now = map?.info.outcomes.find((of) => of.name === name && of.kind === kind);
        if (now && (blocks ? now.blocked > 0 : now.blocked < now.count)) return;
      }
      await fetchMap({ rules: ruled(rules, name, blocks, blocks ? undefined : 1), level });
    });
  }

  /** @param {Outcome} outcome @param {OpenMap["rules"]} shown */
  #row(outcome, shown) {
    const { name, count, blocked, cost, see_through: clear } = outcome;
    /** @param {string} label @param {object} state @param {(input: HTMLInputElement) => void} changed */
    const cell = (label, state, changed) => {
      const input = Object.assign(make("input"), { ariaLabel: `${name} ${label}` }, state);
      input.addEventListener("change", () => changed(input));
      const holder = make("td");
      holder.append(input);
      return holder;
    };
    const tick = (/** @type {number} */ some) => ({
      type: "checkbox",
      checked: some === count,
      indeterminate: some > 0 && some < count,
    });
    const title = make("th", name);
    title.append(make("small", describe(outcome)));
    const row = make("tr");
    row.append(
      title,
      cell("blocks", tick(blocked), ({ checked }) => this.#setBlocks(outcome, checked)),
      cell(
        "costs",
        {
          type: "number",
          step: "any",
          placeholder: "1",
          value: outcome.costly === count ? `${cost ?? ""}` : "",
        },
        ({ value }) =>
          this.#change(({ rules, level }) =>
            fetchMap({
              rules: ruled(rules, name, false, value ? Number(value) : undefined),
              level,
            }),
          ),
      ),
      cell(
        "is see-through",
        // No rule makes water opaque.
        { ...tick(clear), disabled: clear === count && !shown.see_through.includes(name) },
        ({ checked }) =>
          this.#change(({ rules, level }) =>
            fetchMap({
              rules: { ...rules, see_through: listed(rules.see_through, name, checked) },
              level,
            }),
          ),
      ),
    );
    return row;
  }

  #show() {
    const map = this.#map;
    find("map-panel", HTMLElement).hidden = !map;
    if (!map) return;
    const { rules, info } = map;
    const body = find("outcomes", HTMLElement);
    const inputs = () => [...body.querySelectorAll("input")];
    const focused = inputs().findIndex((input) => input === document.activeElement);
    const outcomes = info.outcomes.filter(({ profile }) => profile === 0);
    body.replaceChildren(...outcomes.slice(0, MOST_ROWS).map((of) => this.#row(of, rules)));
    inputs()[focused]?.focus();
    setText("more-outcomes", outcomes.length > MOST_ROWS ? "flownav info lists the rest." : "");
    find("map-warnings", HTMLElement).replaceChildren(
      ...map.warnings.map((text) => make("li", text)),
    );

    const given = Object.entries(rules).filter(
      ([, value]) => value === false || Object.keys(value).length > 0,
    );
    setText(
      "map-rules",
      given.length ? `For load_map: ${JSON.stringify(Object.fromEntries(given))}` : "",
    );

    const paths = info.levels.map(({ world, name }) => (world ? `${world}/${name}` : name));
    const choices = new Set([...info.levels.map(({ world }) => world), ...paths, map.level]);
    choices.delete("");
    const levels = find("map-level", HTMLSelectElement);
    levels.replaceChildren(
      new Option("All", ""),
      ...[...choices].map((name) => new Option(name, name)),
    );
    levels.value = map.level;
    find("map-level-row", HTMLElement).hidden = info.levels.length < 2;
  }
}

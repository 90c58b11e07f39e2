// The dialog that opens a map or a save, from under the service's root or from the user's disk.
import { call, run } from "./api.js";
import { find, make, messageOf, notify, onClick, setText } from "./dom.js";

/** @import { Command, Reply } from "./api.js" */
/** @import { App } from "./app.js" */

const SAVES = /\.(flownav|save?)$/i;
// A tileset may be JSON or have a PNG too, so those count as maps only where nothing else does.
const SURELY_MAPS = /\.(tmx|tmj|ldtk|map|flownav|save?)$/i;
const PERHAPS_MAPS = /\.(json|csv|png)$/i;
const PARTS_OF_MAPS = /\.(tsx|tsj|tx|tj|ldtkl|json|xml)$/i;

/** @param {string} id */
const typed = (id) => find(id, HTMLInputElement).value.trim();

/** @param {string} id */
const typedList = (id) =>
  typed(id)
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** @param {string} path @returns {Command} */
function commandFor(path) {
  if (SAVES.test(path)) return { op: "load", path };
  const blocked = typedList("rule-blocked");
  const costs = typedList("rule-costs").map((item) => {
    const [, name, cost] = item.match(/^(.+?)\s*=\s*([^=]+)$/) ?? [];
    if (!Number.isFinite(Number(cost))) throw new Error(`Write the cost "${item}" as name=number.`);
    return [name, Number(cost)];
  });
  return {
    op: "load_map",
    path,
    blocked: blocked.length ? blocked : undefined,
    costs: costs.length ? Object.fromEntries(costs) : undefined,
    level: typed("rule-level") || undefined,
  };
}

/** @param {File} file */
const pathOf = (file) => file.webkitRelativePath || file.name;

/** @param {File} file @returns {Promise<{name: string, data: string}>} */
function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: pathOf(file), data: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** @param {File} map @param {File[]} others @returns {Promise<Reply>} */
async function upload(map, others) {
  const command = commandFor(pathOf(map));
  if (command.op === "load") return run({ op: "load", data: (await encode(map)).data });
  const needed = others.filter((file) => file === map || PARTS_OF_MAPS.test(file.name));
  return (
    await call("sandbox/upload", { files: await Promise.all(needed.map(encode)), command })
  ).json();
}

export class OpenDialog {
  #dialog = find("open-dialog", HTMLDialogElement);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    for (const id of ["files", "folder"]) {
      const input = find(id, HTMLInputElement);
      onClick(`pick-${id}`, () => input.click());
      input.addEventListener("change", () => {
        this.#take([...(input.files ?? [])]);
        input.value = "";
      });
    }
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  show() {
    this.#dialog.showModal();
    this.#browse([]);
  }

  /** @param {string[]} names Of the folders from the root down. */
  async #browse(names) {
    try {
      /** @type {{folders: string[], files: string[]}} */
      const { folders, files } = await (
        await call("sandbox/files", { folder: names.join("/") })
      ).json();
      const up = names.length
        ? [entry("../", () => this.#browse(names.slice(0, -1)), "folder")]
        : [];
      this.#list(["Under the service's root", ...names].join(" / "), [
        ...up,
        ...folders.map((name) => entry(`${name}/`, () => this.#browse([...names, name]), "folder")),
        ...files
          .filter((name) => SURELY_MAPS.test(name) || PERHAPS_MAPS.test(name))
          .map((name) =>
            entry(name, () => this.#open(name, () => run(commandFor([...names, name].join("/"))))),
          ),
      ]);
    } catch (error) {
      setText("open-error", messageOf(error));
    }
  }

  /** @param {File[]} files */
  #take(files) {
    if (files.length === 0) return;
    const matching = (/** @type {RegExp} */ kind) => files.filter((file) => kind.test(file.name));
    const maps =
      [matching(SURELY_MAPS), matching(PERHAPS_MAPS)].find((found) => found.length) ?? files;
    const open = (/** @type {File} */ map) => this.#open(map.name, () => upload(map, files));
    this.#list(
      "From your disk",
      maps.map((map) => entry(pathOf(map), () => open(map))),
    );
    if (maps.length === 1) open(maps[0]);
    else if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string} title @param {HTMLElement[]} entries */
  #list(title, entries) {
    setText("open-error", "");
    setText("listing-title", title);
    find("listing", HTMLElement).replaceChildren(...entries);
  }

  /** @param {string} name @param {() => Promise<Reply>} load */
  #open(name, load) {
    this.app.act(async () => {
      try {
        const { warnings = [] } = await load();
        this.#dialog.close();
        for (const warning of warnings) notify(warning, "warning");
        await this.app.adopt({
          name,
          about: "Spawn units, and right-click to send them. Point at an object to read its name.",
        });
      } catch (error) {
        // The rules are in the dialog, and many errors call for them.
        setText("open-error", messageOf(error));
        if (!this.#dialog.open) this.#dialog.showModal();
      }
    });
  }
}

/** @param {string} text @param {() => unknown} action */
function entry(text, action, className = "") {
  const item = make("li");
  item.appendChild(make("button", text, className)).addEventListener("click", action);
  return item;
}

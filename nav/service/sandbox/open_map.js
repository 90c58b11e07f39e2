// The dialog that opens a map or a save, from under the service's root or from the user's disk.
import { call, run } from "./api.js";
import { base64Of, find, make, messageOf, notify, onClick, setText } from "./dom.js";
import { MAPS, SAVES, fromDrop, fromInput, sortOut } from "./picks.js";

/** @import { Reply } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Picked } from "./picks.js" */

/**
 * @typedef {object} Choice
 * @property {string} path Under the root, or among `files`.
 * @property {Picked[]} [files] The map comes first.
 * @property {string} [level]
 * @property {boolean} [colours] Whether to take a picture with colours for a map.
 */

/** @param {Choice} choice @returns {Promise<Reply>} */
async function load({ path, files, level, colours }) {
  if (SAVES.test(path))
    return run({ op: "load", ...(files ? { data: await base64Of(files[0].file) } : { path }) });
  const encoded = files?.map(async (pick) => ({
    name: pick.path,
    data: await base64Of(pick.file),
  }));
  const request = {
    files: encoded && (await Promise.all(encoded)),
    command: { op: "load_map", path, level },
    colours,
  };
  return (await call("sandbox/upload", request)).json();
}

export class OpenDialog {
  #dialog = find("open-dialog", HTMLDialogElement);
  /** The last map that did not open. Further files, or a level, may mend that. @type {Choice | null} */
  #failed = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    for (const id of ["files", "folder"]) {
      const input = find(id, HTMLInputElement);
      onClick(`pick-${id}`, () => input.click());
      input.addEventListener("change", () => {
        this.#take(fromInput(input.files ?? []));
        input.value = "";
      });
    }
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (event.dataTransfer) this.#take(fromDrop(event.dataTransfer));
    });
    onClick("open-colours", () => this.#retry({ colours: true }));
    onClick("open-level", () =>
      this.#retry({ level: find("level", HTMLInputElement).value.trim() }),
    );
  }

  show() {
    this.#complain("");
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
      list(["Under the service's root", ...names].join(" / "), [
        ...up,
        ...folders.map((name) => entry(`${name}/`, () => this.#browse([...names, name]), "folder")),
        ...files
          .filter((name) => MAPS.test(name) || SAVES.test(name))
          .map((name) => entry(name, () => this.#open({ path: [...names, name].join("/") }))),
      ]);
    } catch (error) {
      this.#complain(messageOf(error));
    }
  }

  /** @param {Picked[] | Promise<Picked[]>} coming */
  async #take(coming) {
    try {
      const picks = await coming;
      if (picks.length === 0) return;
      const { maps, parts } = await sortOut(picks);
      const earlier = this.#dialog.open ? this.#failed?.files : undefined;
      if (earlier && parts.length > 0 && maps.every((map) => parts.includes(map))) {
        const kept = earlier.filter(({ path }) => !parts.some((part) => part.path === path));
        if (kept[0] === earlier[0]) return await this.#retry({ files: [...kept, ...parts] });
      }
      // The service knows a map by its content, and can say what else a file is.
      if (picks.length === 1) maps[0] = picks[0];
      const open = (/** @type {Picked} */ map) =>
        this.#open({ path: map.path, files: [map, ...parts.filter((part) => part !== map)] });
      list(
        "From your disk",
        maps.map((map) => entry(map.path, () => open(map))),
      );
      const some = picks.slice(0, 5).map(({ path }) => path);
      if (picks.length > some.length) some.push("the rest");
      this.#complain(maps.length === 0 ? `There is no map among ${some.join(", ")}.` : "");
      if (maps.length === 1) await open(maps[0]);
      else if (!this.#dialog.open) this.#dialog.showModal();
    } catch (error) {
      this.#complain(`The files cannot be read: ${messageOf(error)}`);
    }
  }

  /** @param {Partial<Choice>} changes */
  async #retry(changes) {
    if (this.#failed) await this.#open({ ...this.#failed, ...changes });
  }

  /** @param {Choice} choice */
  #open(choice) {
    const name = choice.path.slice(choice.path.lastIndexOf("/") + 1);
    return this.app.replace(name, async () => {
      try {
        const { warnings = [] } = await load(choice);
        this.#complain("");
        this.#dialog.close();
        await this.app.adopt({
          name,
          about: "Spawn units, and right-click to send them. Point at an object to read its name.",
        });
        for (const warning of warnings) notify(warning, "warning");
      } catch (error) {
        const cause = messageOf(error).replace(/^data: /, "");
        this.#complain(cause.includes(name) ? cause : `${name}: ${cause}`, choice);
      }
    });
  }

  /** @param {string} text Empty for no error. @param {Choice | null} failed */
  #complain(text, failed = null) {
    this.#failed = failed;
    setText("open-error", text);
    find("open-colours", HTMLElement).hidden = !(failed && text.includes("has colours"));
    find("level-row", HTMLElement).hidden = !(failed && /\.ldtk$/i.test(failed.path));
    find("level", HTMLInputElement).value = failed?.level ?? "";
    if (!text) return;
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }
}

/** @param {string} title @param {HTMLElement[]} entries */
function list(title, entries) {
  setText("listing-title", title);
  find("listing", HTMLElement).replaceChildren(...entries);
}

/** @param {string} text @param {() => unknown} action */
function entry(text, action, className = "") {
  const item = make("li");
  item.appendChild(make("button", text, className)).addEventListener("click", action);
  return item;
}

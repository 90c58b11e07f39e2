// The few things that the page does with elements. Text only ever goes in as text, and the
// service's Content-Security-Policy makes any assignment of markup throw.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} "${id}".`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function make(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  find(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * A row of radio buttons.
 * @template T
 */
export class Choice {
  /**
   * @param {string} id
   * @param {[label: string, value: T][]} options
   * @param {number} first The index of the one that starts chosen.
   */
  constructor(id, options, first = 0) {
    this.options = options;
    this.inputs = options.map(([text], index) => {
      const input = Object.assign(make("input"), {
        type: "radio",
        name: id,
        checked: index === first,
      });
      const label = make("label", text);
      label.prepend(input);
      find(id, HTMLElement).append(label);
      return input;
    });
  }

  get value() {
    return this.options[this.inputs.findIndex((input) => input.checked)][1];
  }

  /** @param {number} index */
  choose(index) {
    this.inputs[index].checked = true;
  }
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** @param {number} width @param {number} height */
export function makeCanvas(width, height) {
  return contextOf(Object.assign(make("canvas"), { width, height }));
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {Blob} blob @returns {Promise<string>} */
export function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () =>
      reject(new Error(`${blob instanceof File ? blob.name : "The copy"} cannot be read.`));
    reader.readAsDataURL(blob);
  });
}

/** Returns the value of the button that was pressed, or "". @param {string} question */
export async function ask(question) {
  const dialog = find("ask-dialog", HTMLDialogElement);
  if (dialog.open) return "";
  setText("question", question);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

const NOTICE_MILLISECONDS = 9000;
const MOST_NOTICES = 3;

/** @param {string} text @param {"error" | "warning"} kind */
export function notify(text, kind) {
  const notices = find("notices", HTMLElement);
  if (notices.lastChild?.textContent === text) return;
  if (notices.childElementCount === MOST_NOTICES) notices.firstChild?.remove();
  const notice = notices.appendChild(make("p", text, kind));
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/** They were about a world that has gone. */
export function dropWarnings() {
  for (const notice of document.querySelectorAll("#notices .warning")) notice.remove();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

// The pointer and the keys.
import { TOOLS, buildingUnder, deleteSelected, drawToolOutline, order, select } from "./tools.js";

/** @import { App } from "./app.js" */
/** @import { Point } from "./camera.js" */
/** @import { Drag } from "./tools.js" */

// A right button that moves no farther gives an order. A hurried click drifts a good way.
const CLICK_PIXELS = 24;
const KEY_PAN_PIXELS = 80;
export const ZOOM_STEP = 1.5;

export class Pointer {
  /** In pixels, while it is over the map. @type {Point | null} */
  pixel = null;
  /** @type {Drag | null} */
  #drag = null;
  /** The world that the drag began in. @type {App["world"]} */
  #world = null;
  /** @type {{from: Point, orders: boolean} | null} */
  #pan = null;

  /** @param {App} app @param {HTMLCanvasElement} canvas */
  constructor(app, canvas) {
    this.app = app;
    this.canvas = canvas;
    app.endDrag = () => this.#endDrag();
    /** @param {(event: PointerEvent) => void} handle @returns {(event: PointerEvent) => void} */
    const primary = (handle) => (event) => {
      if (event.isPrimary) handle(event);
      ++app.version;
    };
    canvas.addEventListener(
      "pointerdown",
      primary((event) => this.#press(event)),
    );
    canvas.addEventListener(
      "pointermove",
      primary((event) => this.#move(event)),
    );
    canvas.addEventListener(
      "pointerup",
      primary((event) => this.#release(event)),
    );
    canvas.addEventListener(
      "pointercancel",
      primary((event) => this.#release(event)),
    );
    canvas.addEventListener(
      "pointerleave",
      primary(() => (this.pixel = null)),
    );
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** In cells. */
  get at() {
    return this.pixel && this.app.camera.toCells(this.pixel);
  }

  /** Outlines what the tool does, or would do. @param {CanvasRenderingContext2D} context In cells. */
  draw(context) {
    const { app, at } = this;
    const { tool } = app.settings;
    if (!app.world) return;
    const path = new Path2D();
    if (this.#drag) this.#drag.trace?.(path);
    else if (at && !this.#pan) TOOLS[tool].preview?.(app, app.world, at, path);
    drawToolOutline(context, path, app.camera.zoom);

    const grips = tool === "select" || tool === "building";
    let cursor = tool === "select" ? "default" : "crosshair";
    if (tool === "pan" || (grips && at && buildingUnder(app, app.world, at)?.solid))
      cursor = "grab";
    this.canvas.style.cursor = this.#pan && !this.#pan.orders ? "grabbing" : cursor;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { app } = this;
    if (!app.world || this.#drag || this.#pan) return;
    this.pixel = { x: event.offsetX, y: event.offsetY };
    this.canvas.setPointerCapture(event.pointerId);
    const { press } = TOOLS[app.settings.tool];
    // A Mac's Ctrl-click is its right button.
    const orders = event.button === 2 || (event.button === 0 && event.ctrlKey);
    if (event.button === 0 && press && !orders) {
      this.#world = app.world;
      this.#drag = press(app, app.world, app.camera.toCells(this.pixel), event.shiftKey);
    } else {
      this.#pan = { from: this.pixel, orders };
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pixel = (this.pixel = { x: event.offsetX, y: event.offsetY });
    if (this.#world !== this.app.world) this.#drag = null;
    this.#drag?.move?.(this.app.camera.toCells(pixel));
    if (!this.#pan) return;
    const [dx, dy] = [pixel.x - this.#pan.from.x, pixel.y - this.#pan.from.y];
    if (this.#pan.orders && Math.hypot(dx, dy) < CLICK_PIXELS) return;
    this.app.camera.pan(dx, dy);
    this.#pan = { from: pixel, orders: false };
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#endDrag();
    if (this.#pan?.orders && event.type === "pointerup") {
      order(this.app, this.app.camera.toCells(this.#pan.from), event.shiftKey);
    }
    this.#pan = null;
  }

  #endDrag() {
    if (this.#world === this.app.world) this.#drag?.end?.();
    this.#drag = null;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a trackpad comes as a slow wheel with Ctrl held.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002));
    this.app.camera.zoomBy(factor, { x: event.offsetX, y: event.offsetY });
  }
}

/** @param {App} app */
export function bindKeys(app) {
  const { camera, settings } = app;
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const keys = {
    " ": () => app.togglePause(),
    ".": () => app.step(),
    f: () => camera.fit(),
    "+": () => camera.zoomBy(ZOOM_STEP),
    "=": () => camera.zoomBy(ZOOM_STEP),
    "-": () => camera.zoomBy(1 / ZOOM_STEP),
    arrowleft: () => camera.pan(KEY_PAN_PIXELS, 0),
    arrowright: () => camera.pan(-KEY_PAN_PIXELS, 0),
    arrowup: () => camera.pan(0, KEY_PAN_PIXELS),
    arrowdown: () => camera.pan(0, -KEY_PAN_PIXELS),
    escape: () => select(app, false),
    delete: () => deleteSelected(app),
    backspace: () => deleteSelected(app),
    "ctrl a": () => select(app, true),
    "ctrl y": () => app.retrace("redo"),
    "ctrl z": ({ shiftKey }) => app.retrace(shiftKey ? "redo" : "undo"),
  };
  settings.toolInputs.forEach((input, i) => (keys[i + 1] = () => (input.checked = true)));

  // A control that was reached with Tab keeps Space and the arrows. One that was clicked does not.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey ? "ctrl " : "") + event.key.toLowerCase();
    tabbing ||= key === "tab";
    if (!Object.hasOwn(keys, key) || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target instanceof HTMLInputElement && event.target.type === "number") return;
    if (tabbing && (key === " " || key.startsWith("arrow"))) return;
    if (!tabbing && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    event.preventDefault();
    keys[key](event);
    ++app.version;
  });
}

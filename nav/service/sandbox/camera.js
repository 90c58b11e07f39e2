// Which part of the map is in view. The page measures in cells, so that maps of any cell size and
// origin look and handle alike; World converts to and from the service's units.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

const MOST_ZOOM = 96;
// Pixels round a fitted map. The tool's options float over the top.
const MARGIN = { side: 14, top: 66, bottom: 14 };

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export class Camera {
  center = { x: 0, y: 0 };
  zoom = 1; // CSS pixels to a cell.
  width = 1;
  height = 1;
  columns = 1;
  rows = 1;
  fitted = true; // Until the user moves it, it keeps the whole map in view.

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.fitted) this.fit();
  }

  fit(columns = this.columns, rows = this.rows) {
    Object.assign(this, { columns, rows, fitted: true });
    this.zoom = this.#fittingZoom();
    this.center = { x: columns / 2, y: (rows - (MARGIN.top - MARGIN.bottom) / this.zoom) / 2 };
  }

  /** By pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.fitted = false;
    this.center = {
      x: clamp(this.center.x - dx / this.zoom, 0, this.columns),
      y: clamp(this.center.y - dy / this.zoom, 0, this.rows),
    };
  }

  /** Keeps what is under the pixel `at` there. @param {number} factor */
  zoomBy(factor, at = { x: this.width / 2, y: this.height / 2 }) {
    const anchor = this.toCells(at);
    this.zoom = clamp(this.zoom * factor, this.#fittingZoom() / 2, MOST_ZOOM);
    const moved = this.toPixels(anchor);
    this.pan(at.x - moved.x, at.y - moved.y);
  }

  /** @param {Point} pixel */
  toCells({ x, y }) {
    return {
      x: this.center.x + (x - this.width / 2) / this.zoom,
      y: this.center.y + (y - this.height / 2) / this.zoom,
    };
  }

  /** @param {Point} point */
  toPixels({ x, y }) {
    return {
      x: (x - this.center.x) * this.zoom + this.width / 2,
      y: (y - this.center.y) * this.zoom + this.height / 2,
    };
  }

  /** The whole cells in view that are on the map. There is at least one. @returns {Box} */
  visible() {
    const first = this.toCells({ x: 0, y: 0 });
    const last = this.toCells({ x: this.width, y: this.height });
    const left = clamp(Math.floor(first.x), 0, this.columns - 1);
    const top = clamp(Math.floor(first.y), 0, this.rows - 1);
    const right = clamp(Math.ceil(last.x), left + 1, this.columns);
    const bottom = clamp(Math.ceil(last.y), top + 1, this.rows);
    return { left, top, right, bottom };
  }

  /** Makes `context` draw in cells. @param {CanvasRenderingContext2D} context */
  apply(context) {
    const { x, y } = this.toPixels({ x: 0, y: 0 });
    const ratio = context.canvas.width / this.width;
    context.setTransform(ratio * this.zoom, 0, 0, ratio * this.zoom, ratio * x, ratio * y);
  }

  /** Equal for equal views. */
  key() {
    return [this.center.x, this.center.y, this.zoom, this.width, this.height].join();
  }

  #fittingZoom() {
    const across = Math.max(this.width - 2 * MARGIN.side, 1) / this.columns;
    const down = Math.max(this.height - MARGIN.top - MARGIN.bottom, 1) / this.rows;
    return Math.min(across, down, MOST_ZOOM);
  }
}

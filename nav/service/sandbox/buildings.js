// Obstacles, as outlines in cells that can be drawn and picked.
import { makeCanvas } from "./dom.js";

/** @import { Pair, Reply } from "./api.js" */
/** @import { Point } from "./camera.js" */

/**
 * As in a command.
 * @typedef {{type: "rectangle" | "ellipse", width: number, height: number}
 *   | {type: "circle", radius: number}
 *   | {type: "capsule", radius: number, length: number}
 *   | {type: "polygon" | "polyline", points: Pair[], closed?: boolean}
 *   | {type: "point"}
 *   | {type: "compound", parts: Placed[]}} Shape
 * @typedef {{shape: Shape, offset?: Pair, rotation?: number}} Placed
 */

/** In cells. @type {[string, (scale: number) => Shape][]} */
export const BUILDING_KINDS = [
  ["House", (scale) => ({ type: "rectangle", width: 4 * scale, height: 4 * scale })],
  ["Hall", (scale) => ({ type: "rectangle", width: 10 * scale, height: 6 * scale })],
  ["Tower", (scale) => ({ type: "circle", radius: 3 * scale })],
];

const probe = makeCanvas(1, 1);

export class Outline {
  area = new Path2D();
  lines = new Path2D(); // Polylines and points, which have no inside.
  reach = 0; // No part of it is farther from the origin.
  /** A point that is on it. @type {Point} */
  anchor = { x: 0, y: 0 };

  /** @param {Shape} shape @param {DOMMatrix} matrix It scales both ways alike. */
  constructor(shape, matrix = new DOMMatrix()) {
    this.#add(shape, matrix);
  }

  /** @param {Shape} shape @param {DOMMatrix} matrix */
  #add(shape, matrix) {
    if (shape.type === "compound") {
      for (const { shape: part, offset = [0, 0], rotation = 0 } of shape.parts) {
        this.#add(part, matrix.translate(...offset).rotate((rotation * 180) / Math.PI));
      }
      return;
    }
    const scale = Math.hypot(matrix.a, matrix.b);
    const [x, y] = "points" in shape ? (shape.points[0] ?? [0, 0]) : [0, 0];
    this.anchor = matrix.transformPoint({ x, y });
    const path = new Path2D();
    const reach = trace(path, shape, 0.3 / scale);
    this.reach = Math.max(this.reach, Math.hypot(matrix.e, matrix.f) + reach * scale);
    (shape.type === "polyline" || shape.type === "point" ? this.lines : this.area).addPath(
      path,
      matrix,
    );
  }
}

/**
 * Returns how far the shape reaches.
 * @param {Path2D} path
 * @param {Exclude<Shape, {type: "compound"}>} shape
 * @param {number} marker The radius at which a point is shown.
 */
function trace(path, shape, marker) {
  switch (shape.type) {
    case "rectangle":
    case "ellipse": {
      const [x, y] = [Math.max(shape.width, 0) / 2, Math.max(shape.height, 0) / 2];
      if (shape.type === "rectangle") path.rect(-x, -y, 2 * x, 2 * y);
      else path.ellipse(0, 0, x, y, 0, 0, 2 * Math.PI);
      return Math.hypot(x, y);
    }
    case "polygon":
    case "polyline":
      for (const [x, y] of shape.points) path.lineTo(x, y);
      if (shape.type === "polygon" || shape.closed) path.closePath();
      return shape.points.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0);
    default: {
      const radius = shape.type === "point" ? marker : Math.max(shape.radius, 0);
      const half = shape.type === "capsule" ? Math.max(shape.length, 0) / 2 : 0;
      path.arc(half, 0, radius, -Math.PI / 2, Math.PI / 2);
      path.arc(-half, 0, radius, Math.PI / 2, -Math.PI / 2);
      path.closePath();
      return radius + half;
    }
  }
}

export class Building {
  /**
   * @param {Reply} listed As the `obstacles` op lists it.
   * @param {Point} at
   * @param {number} cellSize
   */
  constructor({ id, ...keys }, at, cellSize) {
    /** @type {number} */
    this.id = id;
    /** What `add_obstacle` takes to make it again. */
    this.keys = keys;
    this.at = at;
    const [x, y] = keys.offset ?? [0, 0];
    const degrees = ((keys.rotation ?? 0) * 180) / Math.PI;
    this.outline = new Outline(
      keys.shape,
      new DOMMatrix()
        .scale(1 / cellSize)
        .rotate(degrees)
        .translate(x, y),
    );
    this.solid = !keys.deck && !keys.terrain_cost && keys.active !== false;
    /** @type {string} */
    this.label = keys.name || keys.class || "";
  }

  /** @param {number} profile */
  isOn(profile) {
    return this.keys.profiles?.length ? this.keys.profiles.includes(profile) : profile === 0;
  }

  /** @param {Point} point @param {number} slack How near to a line counts. */
  contains(point, slack) {
    const [x, y] = [point.x - this.at.x, point.y - this.at.y];
    if (Math.hypot(x, y) > this.outline.reach + slack) return false;
    probe.lineWidth = 2 * slack;
    return (
      probe.isPointInPath(this.outline.area, x, y) ||
      probe.isPointInStroke(this.outline.lines, x, y)
    );
  }
}

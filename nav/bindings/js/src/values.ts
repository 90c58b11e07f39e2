// The types that are not generated, and the error.
import type { Result } from "./generated/types.js";

/** An array or a typed array of numbers, or any other iterable of them. */
export type Numbers = Iterable<number>;
/** A list of points, or all their coordinates in a row: x, y, x, y. */
export type Points<Point> = Iterable<Point> | Numbers;
/** A string stands for its UTF-8. */
export type Bytes = Uint8Array | ArrayBuffer | string;

/** What an edit does to a cell. A member that is left out keeps what the cell has. */
export interface Paint {
  blocked?: boolean;
  /** Though blocked, it stops neither sight nor bullets. */
  seeThrough?: boolean;
  /** 1 is normal, and 3 is three times as slow. */
  cost?: number;
}

export interface Samples {
  /** Indices into `sampleStates`. */
  states: Uint32Array;
  /** x and y of each: a unit vector, or zero where there is nowhere to go. */
  directions: Float32Array;
  /** World units. Infinite without a route. */
  costs: Float32Array;
}

export type ErrorCode = Exclude<Result, "ok" | "bufferTooSmall">;

/** A call that flownav refused. An argument of the wrong type is a TypeError instead. */
export class FlownavError extends Error {
  override readonly name = "FlownavError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}

/** For messages. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? `an array of ${value.length}` : `an object (${tagOf(value)})`;
}

/** Unlike instanceof, this knows the arrays of another frame or of a test runner's sandbox. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function wrongType(path: string, value: unknown, wanted: string): TypeError {
  return new TypeError(`${path} is ${describe(value)}, but must be ${wanted}`);
}

/** Returns `value`, if it is an object of named members. */
export function named<T>(value: T, path: string): T & Record<string, unknown> {
  if (tagOf(value) !== "Object") throw wrongType(path, value, "an object");
  return value as T & Record<string, unknown>;
}

/** Likewise, and it has no other members. A misspelt option would otherwise go unnoticed. */
export function only<T>(value: T, names: string[], path: string): T & Record<string, unknown> {
  const object = named(value, path);
  for (const name of Object.keys(object)) {
    if (names.includes(name) || object[name] === undefined) continue;
    throw new TypeError(`${path} has no member ${describe(name)}. It has: ${names.join(", ")}`);
  }
  return object;
}

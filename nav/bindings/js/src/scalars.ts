// How each kind of value goes into the module's memory, and comes out. What goes in is checked,
// since WebAssembly would turn any wrong value into some number. What comes out is always a copy.
import { enums } from "./generated/tables.js";
import type { Frame, Instance, Word } from "./instance.js";
import { FlownavError, tagOf, wrongType } from "./values.js";

export interface Codec {
  size: number;
  /** The value as an argument of a C function. `path` names it in errors. */
  pass(frame: Frame, value: unknown, path: string): Word;
  write(frame: Frame, at: number, value: unknown, path: string): void;
  read(instance: Instance, at: number): unknown;
  /** Readies zeroed memory for one. */
  init?(instance: Instance, at: number): void;
  /** A quick way in for lists that have a certain form. */
  packed?(value: unknown, path: string): ArrayBufferView | undefined;
  /** A list, if it does not come out as a plain array. */
  readList?(instance: Instance, at: number, count: number): unknown;
}

type Storage = "Uint8" | "Int32" | "Uint32" | "Float32" | "BigInt64" | "BigUint64";
const encoder = new TextEncoder();

function scalar(
  storage: Storage,
  pass: Codec["pass"],
  convert: (word: Word, instance: Instance) => unknown = (word) => word,
  lists: Partial<Codec> = {},
): Codec {
  const [get, set] = [DataView.prototype[`get${storage}`], DataView.prototype[`set${storage}`]];
  return {
    size: globalThis[`${storage}Array`].BYTES_PER_ELEMENT,
    pass,
    write(frame, at, value, path) {
      const word = pass(frame, value, path);
      Reflect.apply(set, frame.instance.view, [at, word, true]);
    },
    read: (instance, at) => convert(Reflect.apply(get, instance.view, [at, true]), instance),
    ...lists,
  };
}

/** A number whose lists are typed arrays of the same kind. */
function numeric(storage: Exclude<Storage, `Big${string}`>, pass: Codec["pass"]): Codec {
  const Typed = globalThis[`${storage}Array`];
  return scalar(storage, pass, undefined, {
    packed: (value) => (tagOf(value) === Typed.name ? (value as ArrayBufferView) : undefined),
    readList: (instance, at, count) =>
      new Typed(instance.bytes.buffer as ArrayBuffer, at, count).slice(),
  });
}

function whole(value: unknown, path: string, least: number, most: number): number {
  if (typeof value !== "number") throw wrongType(path, value, "a number");
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${path} is ${value}, but must be a whole number from ${least} to ${most}`);
}

function between(least: number, most: number): Codec["pass"] {
  return (_, value, path) => whole(value, path, least, most);
}

function safeInteger(_: Frame, value: unknown, path: string): bigint {
  return BigInt(whole(value, path, 0, Number.MAX_SAFE_INTEGER));
}

export function checkBoolean(value: unknown, path: string): boolean {
  if (typeof value !== "boolean") throw wrongType(path, value, "true or false");
  return value;
}

/** Ids are below 2^53, so a double holds them, and no bigint need be made. */
export function readIds(instance: Instance, at: number, ids: Float64Array): Float64Array {
  const halves = new Uint32Array(instance.bytes.buffer, at, 2 * ids.length);
  for (let i = 0; i < ids.length; ++i) ids[i] = halves[2 * i] + halves[2 * i + 1] * 2 ** 32;
  return ids;
}

const TAG_SHIFT = 40n;
const u8 = numeric("Uint8", between(0, 255));

export const scalars: Record<string, Codec> = {
  u8,
  i32: numeric("Int32", between(-(2 ** 31), 2 ** 31 - 1)),
  u32: numeric("Uint32", between(0, 2 ** 32 - 1)),
  f32: numeric("Float32", (_, value, path) => {
    if (typeof value !== "number") throw wrongType(path, value, "a number");
    return value;
  }),
  i64: scalar("BigInt64", safeInteger, Number),
  u64: scalar("BigUint64", safeInteger, Number),
  id: scalar("BigUint64", safeInteger, Number, {
    readList: (instance, at, count) => readIds(instance, at, new Float64Array(count)),
  }),
  bits: scalar("BigUint64", (frame, value, path) => {
    if (typeof value !== "bigint") return safeInteger(frame, value, path);
    if (value === BigInt.asUintN(64, value)) return value;
    throw new RangeError(`${path} is ${value}, but must be from 0 to 2^64 - 1`);
  }),
  bool: scalar("Uint32", (_, value, path) => Number(checkBoolean(value, path)), Boolean, {
    readList: (instance, at, count) =>
      new Uint8Array(new Uint32Array(instance.bytes.buffer, at, count)),
  }),
  bytes: {
    ...u8,
    packed(value, path) {
      if (typeof value === "string") return encoder.encode(value);
      if (tagOf(value) === "ArrayBuffer") return new Uint8Array(value as ArrayBuffer);
      if (tagOf(value) === "Uint8Array") return value as Uint8Array;
      throw wrongType(path, value, "a Uint8Array, an ArrayBuffer or a string");
    },
  },
  text: scalar(
    "Uint32",
    (frame, value, path) => {
      if (value === null) return 0;
      if (typeof value !== "string") throw wrongType(path, value, "a string");
      if (value.includes("\0")) throw wrongType(path, value, "text with no zero character");
      return frame.copy(encoder.encode(`${value}\0`));
    },
    (address, instance) => instance.textAt(Number(address)),
  ),
  handle: scalar(
    "BigUint64",
    ({ instance }, value, path) => {
      if (typeof value !== "bigint") throw wrongType(path, value, "a handle");
      if (value >> TAG_SHIFT === instance.tag) return BigInt.asUintN(Number(TAG_SHIFT), value);
      throw new FlownavError("invalidHandle", `${path} was not made since flownav last started`);
    },
    (handle, instance) => BigInt(handle) | (instance.tag << TAG_SHIFT),
  ),
};

for (const [name, cases] of Object.entries<readonly string[]>(enums)) {
  scalars[name] = scalar(
    "Uint32",
    (_, value, path) => {
      const index = cases.indexOf(value as string);
      if (index < 0) throw wrongType(path, value, `one of: ${cases.join(", ")}`);
      return index;
    },
    (index) => cases[Number(index)],
  );
}

// Structs and lists, built from the generated tables and the scalars.
import { ALL_GROUPS, Blocking, Group, structs } from "./generated/tables.js";
import type { Frame, Instance } from "./instance.js";
import type { StructLayout } from "./layouts.js";
import { checkBoolean, type Codec, scalars } from "./scalars.js";
import { named, only, type Samples, wrongType } from "./values.js";

// Far more than the library takes. It ends a shape that holds itself.
const MAX_DEPTH = 200;

export const codecs: Record<string, Codec> = { ...scalars };

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** Room for `count` values, each with its defaults. */
export function allocate(frame: Frame, codec: Codec, count: number): number {
  const at = frame.allocateZeros(count * codec.size);
  if (codec.init) for (let i = 0; i < count; ++i) codec.init(frame.instance, at + i * codec.size);
  return at;
}

export function writeList(frame: Frame, codec: Codec, value: unknown, path: string) {
  const packed = codec.packed?.(value, path);
  if (packed) return { at: frame.copy(packed), count: packed.byteLength / codec.size };
  if (!isList(value)) throw wrongType(path, value, "a list");
  const items = Array.from(value);
  const at = allocate(frame, codec, items.length);
  items.forEach((item, i) => codec.write(frame, at + i * codec.size, item, `${path}[${i}]`));
  return { at, count: items.length };
}

export function readList(instance: Instance, codec: Codec, at: number, count: number): unknown {
  if (codec.readList) return codec.readList(instance, at, count);
  return Array.from({ length: count }, (_, i) => codec.read(instance, at + i * codec.size));
}

// A point may be any object that has its coordinates, such as a sprite.
function tupleOf(value: unknown, names: string[], path: string): Record<string, unknown> {
  const array = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]) : null;
  if (typeof value !== "object" || value === null || (array && array.length !== names.length)) {
    throw wrongType(path, value, `{${names.join(", ")}} or [${names.join(", ")}]`);
  }
  if (!array) return value as Record<string, unknown>;
  return Object.fromEntries(names.map((name, i) => [name, array[i]]));
}

function struct({ size, init, tuple, variants, members }: StructLayout): Codec {
  const names = Object.keys(members);

  function checked(value: unknown, path: string): Record<string, unknown> {
    if (tuple) return tupleOf(value, names, path);
    if (!variants) return only(value, names, path);
    const type = named(value, path).type as string;
    if (Object.hasOwn(variants, type)) return only(value, variants[type], path);
    throw wrongType(`${path}.type`, type, `one of: ${Object.keys(variants).join(", ")}`);
  }

  return {
    size,
    init: init ? (instance, at) => instance.check(instance.run(init, at, size)) : undefined,
    pass(frame, value, path) {
      const at = allocate(frame, this, 1);
      this.write(frame, at, value, path);
      return at;
    },
    write(frame, start, value, path) {
      if (++frame.depth > MAX_DEPTH) throw new RangeError("a shape is nested too deeply");
      const given = checked(value, path);
      const setWord = (at: number, word: number) =>
        frame.instance.view.setUint32(start + at, word, true);
      for (const name of names) {
        const { at, codec, count, flag } = members[name];
        const member = given[name];
        if ((member === undefined && !tuple) || (member === null && flag !== undefined)) continue;
        if (flag !== undefined) setWord(flag, 1);
        if (count === undefined) {
          codecs[codec].write(frame, start + at, member, `${path}.${name}`);
        } else {
          const list = writeList(frame, codecs[codec], member, `${path}.${name}`);
          setWord(at, list.at);
          setWord(count, list.count);
        }
      }
      --frame.depth;
    },
    read(instance, start) {
      const wordAt = (at: number) => instance.view.getUint32(start + at, true);
      const shown = variants ? Object.values(variants)[wordAt(members.type.at)] : names;
      const value: Record<string, unknown> = {};
      for (const name of shown) {
        const { at, codec, count, flag } = members[name];
        if (flag !== undefined && wordAt(flag) === 0) value[name] = null;
        else if (count === undefined) value[name] = codecs[codec].read(instance, start + at);
        else value[name] = readList(instance, codecs[codec], wordAt(at), wordAt(count));
      }
      return value;
    },
  };
}

for (const [name, layout] of Object.entries(structs)) codecs[name] = struct(layout);

// Lists of points are bulk data: all their coordinates in a row.
for (const codec of [codecs.flownav_vec2, codecs.flownav_vec3]) {
  const width = codec.size / scalars.f32.size;
  codec.readList = (instance, at, count) => readList(instance, scalars.f32, at, width * count);
  codec.packed = (value, path) => {
    const flat = Array.isArray(value) && value.every((item) => typeof item === "number");
    if (!flat && !(ArrayBuffer.isView(value) && isList(value))) return undefined;
    const coordinates = new Float32Array(value as number[]);
    if (coordinates.length % width === 0) return coordinates;
    throw new RangeError(`${path} has ${coordinates.length} numbers, but a point takes ${width}`);
  };
}

codecs.flownav_sample.readList = ({ view }, start, count): Samples => {
  const { size, members } = structs.flownav_sample;
  const states = new Uint32Array(count);
  const directions = new Float32Array(2 * count);
  const costs = new Float32Array(count);
  for (let i = 0, at = start; i < count; ++i, at += size) {
    states[i] = view.getUint32(at + members.state.at, true);
    directions[2 * i] = view.getFloat32(at + members.direction.at, true);
    directions[2 * i + 1] = view.getFloat32(at + members.direction.at + 4, true);
    costs[i] = view.getFloat32(at + members.cost.at, true);
  }
  return { states, directions, costs };
};

/** Lets a struct be given in another form than C's. */
function adapt(codec: Codec, convert: (value: unknown, path: string) => unknown): void {
  const { write } = codec;
  codec.write = (frame, at, value, path) => write(frame, at, convert(value, path), path);
}

adapt(codecs.flownav_goal, (goal) =>
  typeof goal === "object" && goal !== null && (isList(goal) || "x" in goal)
    ? { type: "at", position: goal }
    : goal,
);

adapt(codecs.flownav_groups, (groups, path) => {
  const { membership = Group.default, filter = ALL_GROUPS, ...others } = named(groups, path);
  // JavaScript's bit operators give signed results.
  const unsigned = (bits: unknown) =>
    typeof bits === "number" && (bits | 0) === bits ? bits >>> 0 : bits;
  return { membership: unsigned(membership), filter: unsigned(filter), ...others };
});

adapt(codecs.flownav_paint, (value, path) => {
  const paint = only(value, ["blocked", "seeThrough", "cost"], path);
  const bits = (name: string, yes: number, no: number) =>
    paint[name] === undefined ? 0 : checkBoolean(paint[name], `${path}.${name}`) ? yes : no;
  // To C a cost of 0 means none, but here it would be an edit that silently did nothing.
  if (typeof paint.cost === "number" && Math.fround(paint.cost) === 0) {
    throw new RangeError(`${path}.cost is ${paint.cost}, but must be above 0`);
  }
  const blocking =
    bits("blocked", Blocking.block, Blocking.unblock) |
    bits("seeThrough", Blocking.seeThrough, Blocking.opaque);
  return { blocking, cost: paint.cost };
});

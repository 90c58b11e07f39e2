// Reads all agents into typed arrays. A game does this for each frame, so it goes round the tables.
import { withFrame } from "./calls.js";
import { agentArrays as layout } from "./generated/tables.js";
import type { Owned } from "./owned.js";
import { readIds, scalars } from "./scalars.js";
import { named, tagOf } from "./values.js";

/** All agents, in the same order in every array. A vector takes two entries: x, then y. */
export interface Units {
  count: number;
  ids: Float64Array;
  positions: Float32Array;
  velocities: Float32Array;
  headings: Float32Array;
  /** Indices into `agentStates`. */
  states: Uint32Array;
  users: BigUint64Array;
  /** 1 or 0. */
  active: Uint32Array;
}

// Each array's kind, and its entries for one agent. An id takes as many bytes in C as here.
const COLUMNS = [
  ["ids", Float64Array, 1],
  ["positions", Float32Array, 2],
  ["velocities", Float32Array, 2],
  ["headings", Float32Array, 2],
  ["states", Uint32Array, 1],
  ["users", BigUint64Array, 1],
  ["active", Uint32Array, 1],
] as const;

export function readUnits(world: Owned, into: Units | undefined, blend: number): Units {
  const { instance } = world.library;
  const units: Record<string, unknown> = into === undefined ? {} : named(into, "into");
  return withFrame(instance, (frame) => {
    const handle = scalars.handle.pass(frame, world.handle, "world");
    const [arrays, countAt] = [frame.allocate(layout.size), frame.allocate(4)];
    instance.check(instance.run("flownav_agent_arrays_init", arrays, layout.size));
    scalars.f32.write(frame, arrays + layout.blend, blend, "blend");
    const read = (target: number, capacity: number) => {
      instance.check(instance.run("flownav_agents_read", handle, target, capacity, countAt));
      return instance.view.getUint32(countAt, true);
    };

    const count = read(0, 0);
    const columns = COLUMNS.map(([name, Typed, width]) => {
      const old = units[name] as Float32Array | undefined;
      // An array that was transferred to a worker has a length of 0.
      const fits = count > 0 && tagOf(old) === Typed.name && old?.length === width * count;
      const array = fits ? old : new Typed(width * count);
      const at = frame.allocate(array.byteLength);
      instance.view.setUint32(arrays + layout[name], at, true);
      return { name, array, at };
    });
    read(arrays, count);

    for (const { name, array, at } of columns) {
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      if (name === "ids") readIds(instance, at, array as Float64Array);
      else bytes.set(instance.bytes.subarray(at, at + bytes.length));
      units[name] = array;
    }
    units.count = count;
    return units as unknown as Units;
  });
}

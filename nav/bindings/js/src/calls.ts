// Calls a C function as its row in the generated table says. layouts.ts describes the roles.
import { allocate, codecs, readList, writeList } from "./codecs.js";
import { calls, enums } from "./generated/tables.js";
import type { Raw } from "./generated/types.js";
import { Frame, type Instance, type Word } from "./instance.js";

const TOO_SMALL = enums.result.indexOf("bufferTooSmall");

// A function works out its whole list even if there is no room for it, so each gets the room that
// it last needed, up to a limit.
const capacities = new Map<string, number>();
const MAX_KEPT_CAPACITY = 1 << 22;

function invoke(frame: Frame, name: string, values: unknown[]): unknown {
  const { instance } = frame;
  const parameters = calls[name];
  const words: Word[] = [];
  let taken = 0;
  let listed = 0; // The length of the last input list.
  let count = 0; // The length of each output list.
  let lengthAt = 0;

  // Outputs wait for the inputs, which say how long they are.
  parameters.forEach(([role, parameter, codecName], i) => {
    const codec = codecs[codecName];
    const path = `${name}: ${parameter}`;
    if (role === "value" || role === "pointer" || role === "count") {
      const value = values[taken++];
      words[i] = role === "pointer" && value === null ? 0 : codec.pass(frame, value, path);
      if (role === "count") count = Number(words[i]);
    } else if (role === "list" || role === "changed") {
      const list = writeList(frame, codec, values[taken++], path);
      if (parameters[i + 1]?.[0] !== "counted" && list.count !== listed) {
        throw new RangeError(`${path} has ${list.count} entries, but must have ${listed}`);
      }
      [words[i], listed] = [list.at, list.count];
    } else if (role === "counted") {
      words[i] = codec.pass(frame, listed, path);
      if (parameter === "count") count = listed;
    }
  });

  const run = (capacity: number) => {
    parameters.forEach(([role, parameter, codecName], i) => {
      const codec = codecs[codecName];
      if (role === "out") words[i] = allocate(frame, codec, 1);
      else if (role === "outArray") words[i] = frame.allocate(count * codec.size);
      else if (role === "outList") words[i] = frame.allocate(capacity * codec.size);
      else if (role === "capacity") words[i] = codec.pass(frame, capacity, parameter);
      else if (role === "length") words[i] = lengthAt = allocate(frame, codec, 1);
    });
    const result = instance.run(name, ...words);
    if (lengthAt !== 0) count = instance.view.getUint32(lengthAt, true);
    return result;
  };
  let result = run(capacities.get(name) ?? 64);
  const [lastRole, , lastCodec] = parameters[parameters.length - 1];
  if (lastRole === "returned") return lastCodec === "text" ? instance.textAt(result) : result;
  if (result === TOO_SMALL) {
    capacities.set(name, Math.min(2 * count, MAX_KEPT_CAPACITY));
    result = run(count);
  }
  instance.check(result);

  const outputs: [string, unknown][] = [];
  parameters.forEach(([role, parameter, codecName], i) => {
    const [codec, at] = [codecs[codecName], Number(words[i])];
    if (role === "out") outputs.push([parameter, codec.read(instance, at)]);
    else if (role === "outArray" || role === "outList" || role === "changed") {
      outputs.push([parameter, readList(instance, codec, at, count)]);
    }
  });
  return outputs.length > 1 ? Object.fromEntries(outputs) : outputs[0]?.[1];
}

export function withFrame<T>(instance: Instance, body: (frame: Frame) => T): T {
  const frame = new Frame(instance);
  try {
    return body(frame);
  } finally {
    instance.free(frame.blocks);
  }
}

/** The C API, on whichever instance `instance` gives at the time of a call. */
export function bind(instance: () => Instance): Raw {
  const bound = Object.keys(calls).map((name) => [
    name,
    (...values: unknown[]) => withFrame(instance(), (frame) => invoke(frame, name, values)),
  ]);
  return Object.fromEntries(bound);
}

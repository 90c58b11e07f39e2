// Calls to the service. Every change to the world is a command of docs/commands.md.

/**
 * @typedef {[number, number]} Pair
 * @typedef {{op: string, [key: string]: unknown}} Command
 * @typedef {Record<string, any>} Reply
 */

/**
 * Every `stride`th cell from (x, y). See nav/service/http/lattice.h.
 * @typedef {{x: number, y: number, columns: number, rows: number, stride: number}} Lattice
 */

/**
 * What the pages tell each other about a world.
 * @typedef {object} Notes
 * @property {import("./app.js").Title} [title]
 * @property {number} [made] How many of its `edits` made the scene.
 * @property {number} [saved] Its `edits` at the last download.
 * @property {boolean} [byHand] Whether a page has edited it.
 * @property {number} [driver] The tab that sends the steps, or 0.
 */

/**
 * See nav/service/http/frame.h. With no world, it has only `bytes` and `service`.
 * @typedef {object} Frame
 * @property {number} bytes
 * @property {number} service
 * @property {number} [world]
 * @property {number} edits
 * @property {Notes} notes
 * @property {number} columns
 * @property {number} rows
 * @property {number} cellSize
 * @property {Pair} origin
 * @property {number} tick
 * @property {number} ticks Of the last step.
 * @property {number} milliseconds For each of those.
 * @property {Record<string, number>} phases The milliseconds of the very last tick.
 * @property {number} revision
 * @property {number} roster
 * @property {number} obstacles
 * @property {Pair} [goal]
 * @property {number} fields
 * @property {number} tiles
 * @property {number} fieldBytes
 * @property {number} terrainBytes
 * @property {number} routeBytes
 * @property {number} groundBytes
 * @property {number} processBytes
 * @property {Uint32Array} work Column, row, profile, visits and repairs of each tile.
 * @property {Float32Array} positions
 * @property {Int8Array} headings
 * @property {Uint8Array} states
 * @property {Float64Array} [ids] This and the next three come only if the roster changed.
 * @property {Float32Array} radii
 * @property {Uint8Array} profiles
 * @property {Uint8Array} teams
 * @property {Uint16Array} [blocks] This and the next two come only if ground was asked for.
 * @property {Uint16Array} runLengths
 * @property {Float32Array} runCosts
 * @property {Uint8Array} [prices] Only if traffic was asked for.
 * @property {Uint8Array} fog This and the next come only if fog was asked for.
 * @property {Uint8Array} hidden
 */

/**
 * See nav/service/http/overlay.h.
 * @typedef {object} Survey
 * @property {boolean} ready
 * @property {Uint32Array} regions
 * @property {Float32Array} [costs]
 * @property {Int8Array} [directions]
 */

/** The service did not answer at all. */
export class Offline extends Error {}

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => unknown>} */
const ARRAY_TYPES = {
  i8: Int8Array,
  u8: Uint8Array,
  u16: Uint16Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};

/**
 * A GET, or with a body a POST. It throws the service's error.
 * @param {string} path
 * @param {unknown} [body]
 */
export async function call(path, body) {
  const options = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status === 503) throw new Offline("The service does not answer.");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * Runs commands as one request, and throws the error of the first that failed.
 * @param {Command[]} commands
 * @returns {Promise<Reply[]>}
 */
export async function runAll(commands) {
  /** @type {Reply[]} */
  const replies = await (await call("v1/commands", commands)).json();
  const failure = replies.find((reply) => !reply.ok);
  if (failure) throw new Error(failure.error);
  return replies;
}

/** @param {Command} command */
export async function run(command) {
  return (await runAll([command]))[0];
}

/**
 * See nav/service/http/packet.h.
 * @param {string} path
 * @param {object} request
 */
async function fetchPacket(path, request) {
  const buffer = await (await call(path, request)).arrayBuffer();
  const [length] = new Uint32Array(buffer, 0, 1);
  const { arrays, ...packet } = JSON.parse(
    new TextDecoder().decode(new Uint8Array(buffer, 4, length)),
  );
  for (const [name, [type, offset, count]] of Object.entries(arrays)) {
    packet[name] = new ARRAY_TYPES[type](buffer, 4 + length + offset, count);
  }
  return { ...packet, bytes: buffer.byteLength };
}

/** @type {(request: object) => Promise<Frame>} */
export const fetchFrame = (request) => fetchPacket("sandbox/frame", request);

/** @type {(request: object) => Promise<Survey>} */
export const fetchSurvey = (request) => fetchPacket("sandbox/overlay", request);

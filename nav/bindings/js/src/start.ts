// Loads the module, and keeps the instance that new worlds are made in.
import { bind } from "./calls.js";
import type { Raw } from "./generated/types.js";
import { Instance } from "./instance.js";
import { FlownavError } from "./values.js";

/** The .wasm file: its URL, its bytes, or the module that was compiled from it. */
export type WasmSource = URL | string | Uint8Array | ArrayBuffer | WebAssembly.Module;

export interface Library {
  instance: Instance;
  c: Raw;
}

interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> };
}

let current: Library | undefined;
let lastStart: Promise<unknown> = Promise.resolve();

export function library(): Library {
  if (current) return current;
  throw new FlownavError(
    "failedPrecondition",
    "flownav has not started: call `await init()` first",
  );
}

/** Every function of the C API, by its C name. It returns its outputs, and throws its errors. */
export const raw: Raw = bind(() => library().instance);

async function download(url: URL | string): Promise<Uint8Array | ArrayBuffer> {
  // Node's fetch takes no file. With an import, bundlers would look for its module.
  const { process } = globalThis as { process?: NodeProcess };
  if (process && String(url).startsWith("file:")) {
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(url));
  }
  const response = await fetch(url);
  // A development server may answer for a missing file with its start page.
  if (response.ok && !response.headers.get("content-type")?.startsWith("text/html")) {
    return response.arrayBuffer();
  }
  const answer = response.ok ? "a page" : `status ${response.status}`;
  throw new FlownavError(
    "notFound",
    `${url} gave ${answer}. Serve the .wasm file there, or pass its URL to init()`,
  );
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const isUrl = typeof source === "string" || source instanceof URL;
  if (isUrl) return WebAssembly.compile((await download(source)) as BufferSource);
  return source instanceof WebAssembly.Module
    ? source
    : WebAssembly.compile(source as BufferSource);
}

/** Starts an instance, unless the present one is sound and has `features`. Starts take turns. */
export function start(source: WasmSource, features: number): Promise<void> {
  const has = ({ c }: Library) => (c.flownav_features() & features) === features;
  const started = lastStart.then(async () => {
    if (current?.instance.sound && has(current)) return;
    const instance = await Instance.of(await compile(source));
    const next = { instance, c: bind(() => instance) };
    if (!has(next)) {
      throw new FlownavError("unsupported", "this module has no map readers: use maps.wasm");
    }
    current = next;
  });
  lastStart = started.catch(() => undefined);
  return started;
}

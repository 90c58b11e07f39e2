// "flownav": everything but the map readers and 3D levels.
import { start, type WasmSource } from "./start.js";

export * from "./api.js";

/** Loads flownav.wasm, from beside this file by default. Once it runs, this does nothing. */
export function init(wasm?: WasmSource): Promise<void> {
  return start(wasm ?? new URL("./flownav.wasm", import.meta.url), 0);
}

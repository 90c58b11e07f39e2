// "flownav/maps": the same, from a module that has the map readers and 3D levels too.
import { Feature } from "./generated/tables.js";
import { start, type WasmSource } from "./start.js";

export * from "./api.js";

/** Loads maps.wasm, from beside this file by default. Once it runs, this does nothing. */
export function init(wasm?: WasmSource): Promise<void> {
  return start(wasm ?? new URL("./maps.wasm", import.meta.url), Feature.formats);
}

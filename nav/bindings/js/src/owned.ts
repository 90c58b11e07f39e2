/// <reference lib="esnext.disposable" preserve="true" />
// What holds memory in the module until it is disposed of, or collected.
import type { Raw } from "./generated/types.js";
import type { Library } from "./start.js";
import { FlownavError } from "./values.js";

type Kind = "world" | "field" | "snapshot" | "undo" | "tile_layer";

interface Remains extends Library {
  kind: Kind;
  handle: bigint;
}

function destroy({ instance, c, kind, handle }: Remains): void {
  // The memory of an instance that is not sound is freed as a whole, when nothing refers to it.
  if (!instance.sound) return;
  try {
    c[`flownav_${kind}_destroy`](handle);
  } catch (error) {
    if (!(error instanceof FlownavError && error.code === "invalidHandle")) throw error;
  }
}

const collected = new FinalizationRegistry(destroy);

export class Owned {
  /** For the functions of `raw`. Keep this object too, or the handle may be destroyed. */
  readonly handle: bigint;
  /** @internal */
  readonly library: Library;
  /** @internal */
  readonly c: Raw;
  /** @internal It keeps the world from being collected. */
  readonly owner: Owned | undefined;
  readonly #remains: Remains;

  /** @internal */
  constructor(kind: Kind, handle: bigint, from: Owned | Library) {
    this.handle = handle;
    this.owner = from instanceof Owned ? from : undefined;
    this.library = from instanceof Owned ? from.library : from;
    this.c = from.c;
    this.#remains = { ...this.library, kind, handle };
    // Destroying a tile layer changes its world, so the collector must not say when that happens.
    if (kind !== "tile_layer") collected.register(this, this.#remains, this);
    for (const name of ["library", "c", "owner"]) {
      Object.defineProperty(this, name, { enumerable: false });
    }
  }

  /** Frees it. Any later use is an error, but for another dispose. */
  dispose(): void {
    collected.unregister(this);
    destroy(this.#remains);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** One side of a world, such as its agents. */
export class Part {
  readonly #world: Owned;

  /** @internal */
  constructor(world: Owned) {
    this.#world = world;
  }

  /** @internal */
  get owner(): Owned {
    return this.#world;
  }

  /** @internal */
  get c(): Raw {
    return this.#world.c;
  }

  /** @internal */
  get world(): bigint {
    return this.#world.handle;
  }
}

// One running copy of the WebAssembly module, with its memory.
import { enums } from "./generated/tables.js";
import { type ErrorCode, FlownavError } from "./values.js";

export type Word = number | bigint;

const NOT_SUPPORTED = 52; // WASI's ENOSYS.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
let instancesMade = 0n;

export class Instance {
  /** It is in the top bits of each handle, so that no other instance takes that for its own. */
  readonly tag = ++instancesMade;
  /** Both are replaced whenever the memory grows, so neither may be kept across a call. */
  view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  bytes: Uint8Array = new Uint8Array(0);
  /** False once a call has stopped half way. Destroying its world would then be unsafe. */
  sound = true;
  #exports: Record<string, (...words: Word[]) => number> | undefined;
  #memory: WebAssembly.Memory | undefined;

  static async of(module: WebAssembly.Module): Promise<Instance> {
    const instance = new Instance();
    const { exports } = await WebAssembly.instantiate(module, instance.#importsOf(module));
    instance.#exports = exports as never;
    instance.#memory = exports.memory as WebAssembly.Memory;
    instance.#renewViews();
    instance.run("_initialize");
    return instance;
  }

  /** Calls an export. One that throws leaves the heap in doubt, so the instance is given up. */
  run(name: string, ...words: Word[]): number {
    const exports = this.#exports;
    if (!exports) {
      throw new FlownavError(
        "failedPrecondition",
        "flownav was stopped by an earlier error, and its worlds are lost. " +
          "Call `await init()` to start it again",
      );
    }
    try {
      return exports[name](...words);
    } catch (cause) {
      // No call is made before these are set, since the stack may be full.
      this.sound = false;
      this.#exports = this.#memory = undefined;
      this.#renewViews();
      const message = `${name} stopped half way (${cause}), so every world is lost`;
      throw new FlownavError("internal", message, { cause });
    }
  }

  /** Throws the error that a C function returned, if any. */
  check(result: number): void {
    if (result === 0) return;
    const code = enums.result[result] as ErrorCode;
    if (code === "outOfMemory" || code === "internal") this.sound = false;
    const message = this.textAt(this.run("flownav_last_error"));
    // Where a part is left out, C names a build option, which is no help to a user of the package.
    const advice = 'Make the world after the init of "flownav/maps", which has that';
    throw new FlownavError(code, message.replace(/ \(FLOWNAV_BUILD_\w+ is off\)/, `. ${advice}`));
  }

  textAt(address: number): string {
    if (address === 0) return "";
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  /** Frees what a call allocated. */
  free(blocks: number[]): void {
    if (this.#exports) for (const block of blocks) this.run("free", block);
  }

  #renewViews(): void {
    const buffer = this.#memory?.buffer ?? new ArrayBuffer(0);
    this.view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
  }

  // The module has a clock, for its tick times, and no files or environment.
  #importsOf(module: WebAssembly.Module): WebAssembly.Imports {
    const offered: Record<string, (...words: never[]) => unknown> = {
      emscripten_notify_memory_growth: () => this.#renewViews(),
      clock_time_get: (_clock: number, _precision: bigint, at: number) => {
        this.view.setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get: (countAt: number, sizeAt: number) => {
        this.view.setUint32(countAt, 0, true);
        this.view.setUint32(sizeAt, 0, true);
        return 0;
      },
      environ_get: () => 0,
      random_get: (at: number, size: number) => {
        for (let i = 0; i < size; ++i) this.bytes[at + i] = Math.random() * 256;
        return 0;
      },
    };
    const imports: WebAssembly.Imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const refusal = from === "env" ? -NOT_SUPPORTED : NOT_SUPPORTED;
      (imports[from] ??= {})[name] = offered[name] ?? (() => refusal);
    }
    return imports;
  }
}

/** The memory that one call borrows. A getter in an argument may make a call of its own. */
export class Frame {
  readonly blocks: number[] = [];
  /** How far into nested shapes the writing is. */
  depth = 0;

  constructor(readonly instance: Instance) {}

  /** Its contents are undefined. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.instance.run("malloc", Math.max(size, 8)) : 0;
    if (address === 0) throw new FlownavError("outOfMemory", `there is no room for ${size} bytes`);
    this.blocks.push(address);
    return address;
  }

  allocateZeros(size: number): number {
    const address = this.allocate(size);
    this.instance.bytes.fill(0, address, address + size);
    return address;
  }

  copy(array: ArrayBufferView): number {
    const address = this.allocate(array.byteLength);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    this.instance.bytes.set(bytes, address);
    return address;
  }
}

import type { NumberArray } from "../core/arrays.js";
import { InputError } from "../core/errors.js";

const pageBytes = 65536;
const alignment = 64;

/** WebAssembly addresses 4 GiB; the last page stays free so that no address wraps. */
export const workspaceLimit = 2 ** 32 - pageBytes;

/** Memory never shrinks, so past this much, released workspaces are left to the garbage collector and not reused. */
const mostSpareBytes = 160 * 2 ** 20;

interface ArrayType<Values> {
  new (buffer: ArrayBuffer, offset: number, length: number): Values;
}

/** One instance of a kernel module, and the arena in its memory. Kernels never allocate. */
export class Workspace<Kernels> {
  readonly kernels: Kernels;
  readonly #memory: WebAssembly.Memory;
  readonly #base: number;
  readonly #onRelease: (workspace: Workspace<Kernels>) => void;
  #top: number;
  #highWater: number;

  constructor(module: WebAssembly.Module, onRelease: (workspace: Workspace<Kernels>) => void) {
    const { exports } = new WebAssembly.Instance(module);
    this.kernels = exports as Kernels;
    this.#memory = exports.memory as WebAssembly.Memory;
    // The module starts with just the pages that its static data needs; address 0 stays free to mean "none".
    this.#base = Math.max(alignment, this.#memory.buffer.byteLength);
    this.#top = this.#highWater = this.#base;
    this.#onRelease = onRelease;
  }

  /** The most that it has held. */
  get bytes(): number {
    return this.#highWater;
  }

  /** The address of `bytes` zeroed bytes, aligned to a cache line. Growing detaches every earlier view. */
  allocate(bytes: number): number {
    const used = this.#highWater;
    const address = this.reserve(bytes);
    if (address < used) this.view(Uint8Array, address, Math.min(this.#top, used) - address).fill(0);
    return address;
  }

  /** As `allocate`, for memory that is written before it is read: it may hold anything. */
  reserve(bytes: number): number {
    const address = this.#top;
    const top = address + Math.ceil(bytes / alignment) * alignment;
    if (top > workspaceLimit) {
      throw new InputError(
        "This work needs more than the 4 GB that one fit can use. Use fewer rows or columns.",
      );
    }
    const size = this.#memory.buffer.byteLength;
    if (top > size) {
      const wanted = Math.min(Math.max(top, size * 1.25), workspaceLimit);
      this.#memory.grow(Math.ceil((wanted - size) / pageBytes));
    }
    this.#top = top;
    this.#highWater = Math.max(this.#highWater, top);
    return address;
  }

  /** Copies values in and returns their address. */
  copy(values: NumberArray): number {
    const address = this.reserve(values.byteLength);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.view(Uint8Array, address, bytes.length).set(bytes);
    return address;
  }

  /** A view that is valid until the next allocation: keep addresses, not views. */
  view<Values>(type: ArrayType<Values>, address: number, length: number): Values {
    return new type(this.#memory.buffer, address >>> 0, length);
  }

  /** Runs `work`, then frees whatever it allocated. */
  scoped<Result>(work: () => Result): Result {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }

  /** Offers the workspace for reuse. Optional: one that is dropped is collected as garbage. */
  release(): void {
    this.#top = this.#base;
    this.#onRelease(this);
  }
}

/** Gives the function that hands out a module's workspaces. The module is compiled on first use. */
export function defineKernels<Kernels>(base64: string): () => Workspace<Kernels> {
  let module: WebAssembly.Module | undefined;
  const spares: Workspace<Kernels>[] = [];
  const keep = (workspace: Workspace<Kernels>) => {
    const bytes = spares.reduce((total, spare) => total + spare.bytes, workspace.bytes);
    if (bytes <= mostSpareBytes && !spares.includes(workspace)) spares.push(workspace);
  };
  return () => {
    module ??= new WebAssembly.Module(Uint8Array.fromBase64(base64));
    return spares.pop() ?? new Workspace(module, keep);
  };
}

/**
 * For fits that keep nothing in memory between them: gives the same workspace each time, until it is collected.
 * Fresh memory costs more than filling it, and a workspace for each fold would grow as large as this one.
 */
export function oneWorkspace<Kernels>(acquire: () => Workspace<Kernels>): () => Workspace<Kernels> {
  let last: WeakRef<Workspace<Kernels>> | undefined;
  return () => {
    const workspace = last?.deref() ?? acquire();
    last = new WeakRef(workspace);
    return workspace;
  };
}

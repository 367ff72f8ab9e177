import type { NumberArray } from "../../core/arrays.js";
import type { TreesBody } from "../../predict/bodies/trees.js";
import type { Grower } from "./grower.js";

interface ArrayType<Values> {
  new (length: number): Values;
  new (buffer: ArrayBuffer, offset: number, length: number): Values;
}

function join<Values extends NumberArray>(type: ArrayType<Values>, parts: Values[]): Values {
  if (parts.length === 1) return parts[0];
  const joined = new type(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Copies trees out of a grower, one after another, into one body. */
export class TreeCollector {
  readonly #grower: Grower;
  readonly #pureRows: Int32Array;
  readonly #roots: number[] = [];
  readonly #features: Int32Array[] = [];
  readonly #thresholds: Float64Array[] = [];
  readonly #children: Int32Array[] = [];
  readonly #flags: Uint8Array[] = [];
  readonly #leaves: Float64Array[] = [];
  #splitCount = 0;
  #leafRowCount = 0;

  constructor(grower: Grower) {
    this.#grower = grower;
    this.#pureRows = new Int32Array(grower.shape.classCount);
  }

  /** Splits and leaves together. */
  get nodeCount(): number {
    return 2 * this.#splitCount + this.#roots.length;
  }

  /** Adds the tree that was last grown. */
  add(): this {
    const { workspace } = this.#grower;
    workspace.scoped(() => {
      this.#addLeaves();
      this.#addSplits();
    });
    return this;
  }

  #addLeaves(): void {
    const { workspace, shape } = this.#grower;
    const pureRows = workspace.copy(this.#pureRows);
    const leaves = workspace.reserve(workspace.kernels.leafCount() * shape.classCount * 8);
    const written = workspace.kernels.writeLeaves(leaves, this.#leafRowCount, pureRows);
    this.#pureRows.set(workspace.view(Int32Array, pureRows, shape.classCount));
    this.#leaves.push(workspace.view(Float64Array, leaves, written * shape.classCount).slice());
    this.#leafRowCount += written;
  }

  #addSplits(): void {
    const { workspace } = this.#grower;
    const count = workspace.kernels.leafCount() - 1;
    const [features, thresholds, children, flags] = [4, 8, 8, 1].map((bytes) =>
      workspace.reserve(count * bytes),
    );
    this.#roots.push(workspace.kernels.writeSplits(features, thresholds, children, flags, this.#splitCount));
    this.#features.push(workspace.view(Int32Array, features, count).slice());
    this.#thresholds.push(workspace.view(Float64Array, thresholds, count).slice());
    this.#children.push(workspace.view(Int32Array, children, 2 * count).slice());
    this.#flags.push(workspace.view(Uint8Array, flags, count).slice());
    this.#splitCount += count;
  }

  body(): TreesBody {
    const nodes = {
      roots: Int32Array.from(this.#roots),
      features: join(Int32Array, this.#features),
      thresholds: join(Float64Array, this.#thresholds),
      children: join(Int32Array, this.#children),
      flags: join(Uint8Array, this.#flags),
      categorySets: new Uint32Array(0),
    };
    return { kind: "trees", nodes, leaves: join(Float64Array, this.#leaves) };
  }
}

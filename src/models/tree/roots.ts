import { deriveSeed } from "../../core/random.js";
import { type Labelled, rowWeights } from "../common-options.js";
import type { Grower } from "./grower.js";
import type { TreeOptions } from "./options.js";
import { uploadWeights } from "./upload.js";

/** A full cache serves this many more fits before it is emptied, so that large trees do not empty it every time. */
const fitsWhileFull = 32;

export const cacheBytesFor = (rows: number) => 24 * 2 ** 20 + 64 * rows;

/**
 * The roots of cached nodes. Below one root, trees that differ only in their limits reach the same nodes again
 * and again, and each node's rows and best splits are found once.
 */
export class Roots {
  readonly #grower: Grower;
  readonly #training: Labelled;
  readonly #byKey = new Map<string, number>();
  readonly #cache: number;
  readonly #cacheBytes: number;
  readonly #spare: number;
  #fitsSinceFull = 0;

  /** With a cache of 0 bytes, each tree starts afresh. */
  constructor(grower: Grower, { labels, classes, weights }: Labelled, cacheBytes: number) {
    this.#grower = grower;
    this.#training = { labels, classes, weights };
    this.#cacheBytes = cacheBytes;
    // Growing a large memory sets off the garbage collector, so it grows once, with room for what fits will add.
    grower.workspace.scoped(() => grower.workspace.reserve(1.1 * cacheBytes));
    this.#cache = grower.workspace.reserve(cacheBytes);
    this.#spare = grower.workspace.reserve(grower.nodeBytes);
    this.#empty();
  }

  #empty(): void {
    this.#grower.workspace.kernels.resetCache(this.#cache, this.#cacheBytes);
    this.#byKey.clear();
    this.#fitsSinceFull = 0;
  }

  rootFor({ criterion, splitter, classWeight, seed }: TreeOptions): number {
    const { workspace, shape } = this.#grower;
    if (workspace.kernels.cacheIsFull() && ++this.#fitsSinceFull > fitsWhileFull) this.#empty();
    const weighting =
      classWeight && typeof classWeight === "object" ? JSON.stringify(classWeight) : classWeight;
    const key = `${criterion} ${splitter} ${seed} ${weighting}`;
    return (
      this.#byKey.get(key) ??
      workspace.scoped(() => {
        const weights = uploadWeights(workspace, rowWeights(classWeight, this.#training), shape.rows);
        const root = workspace.kernels.plantRoot(weights, deriveSeed(seed, "tree"), this.#spare);
        if (root >>> 0 !== this.#spare) this.#byKey.set(key, root);
        return root;
      })
    );
  }
}

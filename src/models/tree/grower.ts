import { acquireWorkspace } from "../../kernels/generated/tree.js";
import { type DataShape, type Dataset, shapeOf } from "../dataset.js";
import type { Spend } from "../family.js";
import type { Limits } from "./limits.js";
import type { TreeOptions } from "./options.js";
import { type TreeWorkspace, uploadData } from "./upload.js";

/** Ranked rows, and the tree that was last grown on them. Trees and forests both grow through it. */
export class Grower {
  readonly workspace: TreeWorkspace = acquireWorkspace();
  readonly shape: DataShape;
  readonly heldOutRows: number;
  readonly nodeBytes: number;
  #nodes = 0;
  #leafCapacity = 0;

  constructor(training: Dataset, validation?: Dataset) {
    this.shape = shapeOf(training);
    this.heldOutRows = validation?.features.rows ?? 0;
    this.nodeBytes = uploadData(this.workspace, training, validation);
    this.workspace.kernels.resetCache(0, 0);
  }

  /** Makes room for trees within `limits`. That room must outlive each fit, so call this outside any scope. */
  makeRoom({ mostLeaves }: Limits): void {
    if (mostLeaves <= this.#leafCapacity) return;
    this.#leafCapacity = Math.max(mostLeaves, Math.min(4 * this.#leafCapacity, this.shape.rows));
    this.#nodes = this.workspace.reserve(this.#leafCapacity * (2 * this.nodeBytes + 12));
  }

  /** `isEven` says that the rows of a class all weigh the same. */
  grow(root: number, isEven: boolean, options: TreeOptions, limits: Limits, spend: Spend): void {
    const { kernels } = this.workspace;
    const { depth, splitRows, leafRows, features, leaves } = limits;
    const usesEntropy = options.criterion === "entropy";
    const isRandom = options.splitter === "random";
    kernels.setRules(usesEntropy, isRandom, isEven, depth, splitRows, leafRows, features, leaves);
    const { minWeightFractionLeaf, minImpurityDecrease } = options;
    kernels.startTree(root, minWeightFractionLeaf, minImpurityDecrease, this.#nodes, this.#leafCapacity);
    for (let work = kernels.growStep(); work > 0; work = kernels.growStep()) spend(work);
  }
}

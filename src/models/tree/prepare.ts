import { Matrix } from "../../core/matrix.js";
import { macroAverage, scoredClasses } from "../../metrics/predictions.js";
import type { Dataset } from "../dataset.js";
import type { Fit, Prepared } from "../family.js";
import { TreeCollector } from "./collector.js";
import { Grower } from "./grower.js";
import { limitsOf } from "./limits.js";
import type { TreeOptions } from "./options.js";
import { cacheBytesFor, Roots } from "./roots.js";

/** What a fitted tree shows beside its predictions. */
export interface TreeDetails {
  /** Each column's share of the fall in impurity. All are 0 for a tree with no split. */
  readonly featureImportances: number[];
  /** The most splits between the root and a leaf. */
  readonly depth: number;
  readonly leafCount: number;
}

/** What a fit costs however small its tree. */
const workPerFit = 2000;

/** A view of the tree that the grower holds. */
class TreeFit implements Fit<TreeDetails> {
  readonly size: number;
  readonly #grower: Grower;
  readonly #leafCount: number;

  constructor(grower: Grower) {
    this.#grower = grower;
    this.#leafCount = grower.workspace.kernels.leafCount();
    this.size = 2 * this.#leafCount - 1;
  }

  body() {
    return new TreeCollector(this.#grower).add().body();
  }

  details(): TreeDetails {
    const { workspace, shape } = this.#grower;
    const featureImportances = workspace.scoped(() => {
      const address = workspace.allocate(shape.columns * 8);
      workspace.kernels.addImportances(address);
      return Array.from(workspace.view(Float64Array, address, shape.columns));
    });
    return { featureImportances, depth: workspace.kernels.depth(), leafCount: this.#leafCount };
  }

  validationProbabilities(): Matrix {
    const { workspace, shape, heldOutRows } = this.#grower;
    const length = heldOutRows * shape.classCount;
    return workspace.scoped(() => {
      const sums = workspace.allocate(length * 8);
      workspace.kernels.addHeldOutProbabilities(sums);
      return new Matrix(workspace.view(Float64Array, sums, length).slice(), heldOutRows, shape.classCount);
    });
  }

  validationScore(metric: string, positive?: number): number | undefined {
    const { workspace, shape } = this.#grower;
    const { auroc, logLoss } = workspace.kernels;
    if (metric === "log-loss") return logLoss();
    return metric === "auroc"
      ? macroAverage(scoredClasses(shape.classCount, positive).map(auroc))
      : undefined;
  }
}

/** Only a search, which has validation rows, fits often enough to gain from the cache. */
export function prepareTree(
  training: Dataset,
  validation?: Dataset,
  cacheBytes = validation ? cacheBytesFor(training.features.rows) : 0,
): Prepared<TreeOptions, TreeDetails> {
  const grower = new Grower(training, validation);
  const roots = new Roots(grower, training, cacheBytes);
  const isEven = !training.weights;
  return {
    fit(options, spend) {
      const limits = limitsOf(options, grower.shape);
      spend(workPerFit);
      grower.makeRoom(limits);
      grower.grow(roots.rootFor(options), isEven, options, limits, spend);
      return new TreeFit(grower);
    },
    release: () => grower.workspace.release(),
  };
}

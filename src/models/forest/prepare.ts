import { sum } from "../../core/arrays.js";
import { Matrix } from "../../core/matrix.js";
import { deriveSeed } from "../../core/random.js";
import { normalizeRows } from "../../predict/link.js";
import type { DataShape, Dataset } from "../dataset.js";
import type { Fit, Prepared, Spend } from "../family.js";
import { TreeCollector } from "../tree/collector.js";
import { Grower } from "../tree/grower.js";
import { type Limits, limitsOf } from "../tree/limits.js";
import { createBagger } from "./bagger.js";
import { drawCount, type ForestOptions, treeOptionsOf } from "./options.js";
import { outOfBagAccuracy } from "./out-of-bag.js";

/** What a fitted forest shows beside its predictions. */
export interface ForestDetails {
  /** Each column's share of the fall in impurity, averaged over the trees. */
  readonly featureImportances: number[];
  /** With `oobScore: true`, the accuracy on rows as judged by the trees that did not draw them. */
  readonly oobScore?: number;
}

const workPerRow = 5;
const workPerTree = 5000;

function fitForest(
  grower: Grower,
  training: Dataset,
  options: ForestOptions,
  limits: Limits,
  spend: Spend,
): Fit<ForestDetails> {
  const { workspace, shape, heldOutRows } = grower;
  const { kernels } = workspace;
  const treeOptions = treeOptionsOf(options);
  const isEven = !training.weights && drawCount(options, shape.rows) === undefined;
  const weightsOf = createBagger(grower, training, options);
  const collector = new TreeCollector(grower);
  const root = workspace.reserve(grower.nodeBytes);
  const gains = workspace.allocate(shape.columns * 8);
  const votes = workspace.allocate(heldOutRows * shape.classCount * 8);
  for (let tree = 0; tree < options.nEstimators; tree++) {
    spend(workPerTree + workPerRow * shape.rows);
    kernels.plantRoot(weightsOf(tree), deriveSeed(options.seed, "tree", tree), root);
    grower.grow(root, isEven, treeOptions, limits, spend);
    kernels.addImportances(gains);
    kernels.addHeldOutProbabilities(votes);
    collector.add();
  }
  const read = (address: number, length: number) => workspace.view(Float64Array, address, length);
  const totalGain = sum(read(gains, shape.columns)) || 1;
  const featureImportances = Array.from(read(gains, shape.columns), (gain) => gain / totalGain);
  const outOfBag = options.oobScore && {
    oobScore: outOfBagAccuracy(collector.body(), training, (tree) => read(weightsOf(tree), shape.rows)),
  };
  const heldOut = new Matrix(
    read(votes, heldOutRows * shape.classCount).slice(),
    heldOutRows,
    shape.classCount,
  );
  normalizeRows(heldOut);
  return {
    size: collector.nodeCount,
    body: () => collector.body(),
    details: () => ({ featureImportances, ...outOfBag }),
    validationProbabilities: () => heldOut,
  };
}

export function forestLimits(options: ForestOptions, shape: DataShape): Limits {
  return limitsOf(treeOptionsOf(options), shape, drawCount(options, shape.rows));
}

export function prepareForest(
  training: Dataset,
  validation?: Dataset,
): Prepared<ForestOptions, ForestDetails> {
  const grower = new Grower(training, validation);
  return {
    fit(options, spend) {
      const limits = forestLimits(options, grower.shape);
      grower.makeRoom(limits);
      return grower.workspace.scoped(() => fitForest(grower, training, options, limits, spend));
    },
    release: () => grower.workspace.release(),
  };
}

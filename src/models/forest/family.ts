import type { Family } from "../family.js";
import { estimateGrower, estimateGrowth } from "../tree/estimate.js";
import { drawCount, type ForestOptions, forestOptions, treeOptionsOf } from "./options.js";
import { type ForestDetails, forestLimits, prepareForest } from "./prepare.js";
import { forestSearch } from "./search.js";

export const forestFamily: Family<ForestOptions, ForestDetails> = {
  name: "forest",
  learner: "randomForest",
  encoding: "oneHot",
  options: forestOptions,
  search: forestSearch,
  estimate(options, shape) {
    const { rows, classCount } = shape;
    const limits = forestLimits(options, shape);
    const draws = drawCount(options, rows);
    const distinctRows = draws === undefined ? rows : rows * (1 - Math.exp(-draws / rows));
    const treeWork = 5 * rows + estimateGrowth(treeOptionsOf(options), limits, shape, distinctRows);
    // Pure leaves share their probabilities, and a leaf that may hold one row is nearly always pure.
    const leaves = Math.min(limits.mostLeaves, distinctRows / 4);
    const leafBytes = 21 + (leaves < limits.mostLeaves && limits.leafRows === 1 ? 0 : 8 * classCount);
    const { work, bytes } = estimateGrower(shape, limits);
    return {
      work: work + options.nEstimators * treeWork,
      bytes: bytes + options.nEstimators * leaves * leafBytes,
    };
  },
  prepare: prepareForest,
};

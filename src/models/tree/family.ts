import type { Family } from "../family.js";
import { estimateGrower, estimateGrowth } from "./estimate.js";
import { limitsOf } from "./limits.js";
import { type TreeOptions, treeOptions } from "./options.js";
import { prepareTree, type TreeDetails } from "./prepare.js";
import { cacheBytesFor } from "./roots.js";
import { treeSearch } from "./search.js";

export const treeFamily: Family<TreeOptions, TreeDetails> = {
  name: "tree",
  learner: "decisionTree",
  encoding: "oneHot",
  options: treeOptions,
  search: treeSearch,
  estimate(options, shape) {
    const limits = limitsOf(options, shape);
    const { work, bytes } = estimateGrower(shape, limits);
    return {
      work: work + estimateGrowth(options, limits, shape),
      bytes: bytes + cacheBytesFor(shape.rows),
    };
  },
  prepare: prepareTree,
};

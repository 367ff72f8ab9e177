import {
  aLimit,
  aNumber,
  anInteger,
  aShare,
  either,
  type OptionsOf,
  oneOf,
  option,
} from "../../core/options.js";
import { commonOptions } from "../common-options.js";

const anyShare = aShare({ min: 0, max: 1 });

export const treeOptions = {
  criterion: option(oneOf("gini", "entropy"), "gini", "The impurity that splits reduce."),
  splitter: option(
    oneOf("best", "random"),
    "best",
    'In each column, "best" tries every threshold and "random" draws one.',
  ),
  maxDepth: option(aLimit(1), null, "The most splits between the root and a leaf."),
  minSamplesSplit: option(
    either(anInteger({ min: 2 }), anyShare),
    2,
    "The fewest rows that a node needs to be split. A share is rounded up.",
  ),
  minSamplesLeaf: option(
    either(anInteger({ min: 1 }), anyShare),
    1,
    "The fewest rows in a leaf. A share is rounded up.",
  ),
  minWeightFractionLeaf: option(
    aNumber({ min: 0, max: 0.5 }),
    0,
    "The least share of the total weight in a leaf.",
  ),
  maxFeatures: option(
    either(anInteger({ min: 1 }), anyShare, oneOf("sqrt", "log2", null)),
    null,
    "How many columns each node draws and tries: at least one, and all for null. A share is rounded down.",
  ),
  maxLeafNodes: option(aLimit(2), null, "The most leaves. The splits that gain most are made first."),
  minImpurityDecrease: option(
    aNumber({ min: 0 }),
    0,
    "The least fall in impurity, times the node's share of the weight, that a split must bring.",
  ),
  ...commonOptions,
};

/** The options of `decisionTree`. */
export type TreeOptions = OptionsOf<typeof treeOptions>;

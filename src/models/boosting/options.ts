import {
  aLimit,
  aNumber,
  anInteger,
  either,
  listOf,
  type OptionsOf,
  oneOf,
  option,
} from "../../core/options.js";
import { commonOptions } from "../common-options.js";

const aPortion = aNumber({ above: 0, max: 1 });

export const boostingOptions = {
  learningRate: option(aNumber({ above: 0, max: 100 }), 0.1, "Multiplies each tree's leaves."),
  maxIter: option(
    anInteger({ min: 1 }),
    100,
    "The most rounds. A round adds one tree for two classes, else one for each class.",
  ),
  maxLeafNodes: option(aLimit(2), 31, "The most leaves in a tree."),
  maxDepth: option(aLimit(1), null, "The most splits between a tree's root and a leaf."),
  minSamplesLeaf: option(
    anInteger({ min: 1 }),
    20,
    "The fewest rows in a leaf, counting only those that `subsample` drew.",
  ),
  l2Regularization: option(aNumber({ min: 0 }), 0, "Pulls the leaves that have few rows towards 0."),
  maxLeafValue: option(
    aNumber({ above: 0, max: 1000 }),
    2,
    "The most that one tree can move a score. It keeps rare classes from diverging.",
  ),
  splitter: option(
    oneOf("best", "random"),
    "best",
    '"random" tries one cut of each column, as extra trees do: it needs more rounds, and fits smooth boundaries better.',
  ),
  maxFeatures: option(aPortion, 1, "The share of its tree's columns that each split tries."),
  maxFeaturesPerTree: option(
    aPortion,
    1,
    "The share of the columns that each tree sees; time falls with it.",
  ),
  subsample: option(
    aPortion,
    1,
    "The share of the rows, on average, that choose a tree's splits. All rows then set its leaves.",
  ),
  sampling: option(
    oneOf("uniform", "gradient"),
    "uniform",
    'How `subsample` draws. "gradient" favours the rows that are not yet learned, and can do with far fewer.',
  ),
  maxBins: option(anInteger({ min: 2, max: 255 }), 255, "The most bins for a column of numbers."),
  categoricalFeatures: option(
    either(oneOf(null), listOf(anInteger({ min: 0 }))),
    null,
    "The positions of the columns that hold category codes, 0 to 254.",
  ),
  earlyStopping: option(
    oneOf<"auto" | boolean>("auto", true, false),
    "auto",
    'Stops when the loss on held-out rows does, and keeps the best round. "auto" is on above 10,000 rows.',
  ),
  validationFraction: option(
    aNumber({ above: 0, below: 1 }),
    0.1,
    "The share of the rows that early stopping holds out.",
  ),
  nIterNoChange: option(anInteger({ min: 1 }), 10, "Early stopping waits so many rounds for a gain."),
  tol: option(
    aNumber({ min: 0 }),
    1e-7,
    "The smallest fall in the loss that early stopping counts as a gain.",
  ),
  ...commonOptions,
};

/** The options of `gradientBoosting`, named as in scikit-learn's HistGradientBoostingClassifier. */
export type BoostingOptions = OptionsOf<typeof boostingOptions>;

export function stopsEarly({ earlyStopping }: BoostingOptions, rows: number): boolean {
  return earlyStopping === "auto" ? rows > 10_000 : earlyStopping;
}

import { InputError } from "../../core/errors.js";
import { aBoolean, anInteger, aShare, either, type OptionsOf, oneOf, option } from "../../core/options.js";
import { type TreeOptions, treeOptions } from "../tree/options.js";

const { splitter, ...sharedOptions } = treeOptions;

export const forestOptions = {
  nEstimators: option(anInteger({ min: 1, max: 100_000 }), 100, "The number of trees."),
  extraTrees: option(aBoolean(), false, "Draws one threshold in each column instead of trying them all."),
  bootstrap: option(
    either(aBoolean(), oneOf(null)),
    null,
    "Grows each tree on rows drawn with replacement. For null, only extra trees do without, unless `maxSamples` or `oobScore` is set.",
  ),
  maxSamples: option(
    either(anInteger({ min: 1, max: 1e9 }), aShare(), oneOf(null)),
    null,
    "How many rows are drawn for each tree; as many as there are for null.",
  ),
  oobScore: option(aBoolean(), false, "Scores each row by the trees that did not draw it."),
  ...sharedOptions,
  maxFeatures: { ...sharedOptions.maxFeatures, default: "sqrt" as const },
};

/** The options of `randomForest`. */
export type ForestOptions = OptionsOf<typeof forestOptions>;

/** How many rows each tree draws, or undefined where it takes them all as they are. */
export function drawCount(options: ForestOptions, rows: number): number | undefined {
  const { bootstrap, maxSamples, oobScore, extraTrees } = options;
  const needsDraws = maxSamples !== null || oobScore;
  if (bootstrap === false && needsDraws) {
    const name = oobScore ? "oobScore" : "maxSamples";
    throw new InputError(`randomForest: ${name} needs bootstrap, which is false. Leave one of them out.`);
  }
  if (!(bootstrap ?? (needsDraws || !extraTrees))) return undefined;
  if (maxSamples === null) return rows;
  return typeof maxSamples === "number" ? maxSamples : Math.max(1, Math.floor(maxSamples.fraction * rows));
}

export function treeOptionsOf(options: ForestOptions): TreeOptions {
  return { ...options, splitter: options.extraTrees ? "random" : "best" };
}

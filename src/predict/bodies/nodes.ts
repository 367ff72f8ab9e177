import * as v from "valibot";
import { damaged, ensure } from "../damage.js";
import { packed } from "../packed.js";

export const missingGoesLeft = 1;
export const splitsOnCategory = 2;
export const wordsPerCategorySet = 8;
export const codeCount = 32 * wordsPerCategorySet;

/** At a category split, any other value counts as missing. */
export const isCode = (value: number) => (value & (codeCount - 1)) === value;

/**
 * The splits of any number of trees. A reference of 0 or more is a split, and a negative one is leaf `~reference`.
 * Children come after their parent, so no tree can loop. A row goes left when its value is at most the
 * threshold or, for a category split, when its code is in the set whose number the threshold holds.
 */
export const nodesSchema = v.object({
  roots: packed(Int32Array),
  features: packed(Int32Array),
  thresholds: packed(Float64Array),
  /** Left then right, for each split. */
  children: packed(Int32Array),
  flags: packed(Uint8Array),
  categorySets: packed(Uint32Array),
});

export type Nodes = {
  readonly roots: Int32Array;
  readonly features: Int32Array;
  readonly thresholds: Float64Array;
  readonly children: Int32Array;
  readonly flags: Uint8Array;
  readonly categorySets: Uint32Array;
};

const badThreshold = "a tree has a threshold that cannot be used";

export function checkNodes(nodes: Nodes, featureCount: number, leafCount: number): void {
  const { roots, features, thresholds, children, flags, categorySets } = nodes;
  const splits = features.length;
  ensure(
    thresholds.length === splits && flags.length === splits && children.length === 2 * splits,
    "a tree's arrays differ in length",
  );
  // This runs once, before the engine has warmed up, so it calls nothing while all is well.
  for (let tree = 0; tree < roots.length; tree++)
    if (roots[tree] < -leafCount || roots[tree] >= splits) throw damaged("a tree starts outside its nodes");
  for (let split = 0; split < splits; split++) {
    const feature = features[split];
    const left = children[2 * split];
    const right = children[2 * split + 1];
    if (feature < 0 || feature >= featureCount) throw damaged("a tree uses a column that does not exist");
    if (
      (left < 0 ? left < -leafCount : left <= split || left >= splits) ||
      (right < 0 ? right < -leafCount : right <= split || right >= splits)
    )
      throw damaged("a tree loops or points outside its nodes");
    if (flags[split] & splitsOnCategory) {
      const set = thresholds[split];
      ensure(set >>> 0 === set && (set + 1) * wordsPerCategorySet <= categorySets.length, badThreshold);
    }
  }
  ensure(!thresholds.includes(Number.NaN), badThreshold);
}

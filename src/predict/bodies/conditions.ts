import { remember } from "../remember.js";
import { codeCount, type Nodes, splitsOnCategory } from "./nodes.js";

/**
 * The tests that trees make of one feature. Each has a slot for the set of the rows that pass it: first the missing
 * rows, then those at or below each threshold and all others, or those of each category code.
 */
export interface FeatureTests {
  readonly feature: number;
  readonly missingSlot: number;
  /** In ascending order; absent for categories. */
  readonly thresholds?: Float64Array;
}

/** The distinct tests of some trees. Boosted trees cut at bin edges, so they repeat few tests many times. */
export interface Conditions {
  readonly tests: readonly FeatureTests[];
  readonly slotCount: number;
  /** For each split, the slot of its feature's missing rows, and that of its threshold. */
  readonly missingSlots: Int32Array;
  readonly slots: Int32Array;
}

function findConditions({ features, thresholds, flags }: Nodes): Conditions {
  const splitsByTest = Map.groupBy(features.keys(), (split) =>
    flags[split] & splitsOnCategory ? ~features[split] : features[split],
  );
  const tests: FeatureTests[] = [];
  const missingSlots = new Int32Array(features.length);
  const slots = new Int32Array(features.length);
  let slotCount = 0;
  for (const [key, splits] of splitsByTest) {
    const sorted =
      key < 0 ? undefined : Float64Array.from(new Set(splits.map((at) => thresholds[at]))).sort();
    const ranks = new Map(Array.from(sorted ?? [], (threshold, rank) => [threshold, rank]));
    for (const split of splits) {
      missingSlots[split] = slotCount;
      slots[split] = slotCount + 1 + (ranks.get(thresholds[split]) ?? 0);
    }
    tests.push({ feature: features[splits[0]], missingSlot: slotCount, thresholds: sorted });
    slotCount += 1 + (sorted ? sorted.length + 1 : codeCount);
  }
  return { tests, slotCount, missingSlots, slots };
}

export const conditionsOf = /* @__PURE__ */ remember(findConditions);

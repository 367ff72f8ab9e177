import { randomBits } from "../shared/random";
import { Column, Node } from "./records";
import { columnAt, rules } from "./state";

/** A hair past the middle, so that a value in the very middle goes left however its unit rounds it. */
const middle = 0.5 + 1.0 / f64(1 << 30);

/** The random bits of a node for one column. The lowest picks the side of missing values. */
export function columnBits(node: Node, feature: i32): u32 {
  return randomBits(~node.path, feature);
}

/** At least the value of level `low`, and below that of `high`. */
export function thresholdOf(node: Node, feature: i32, low: i32, high: i32): f64 {
  const column = columnAt(feature);
  if (high === column.valueCount) return Infinity;
  const share = rules.isRandom ? f64(columnBits(node, feature) >>> 1) / 2147483648.0 : middle;
  const lower = load<f64>(column.values + low * 8);
  const upper = load<f64>(column.values + high * 8);
  const threshold = lower * (1 - share) + upper * share;
  return threshold >= lower && threshold < upper ? threshold : lower;
}

/** The last level, from `low` to before `high`, whose value is at most the threshold. */
export function lastLevelWithin(column: Column, low: i32, high: i32, threshold: f64): i32 {
  const values = column.values;
  let level = low;
  for (let span = high - low; span > 1; span -= span >> 1)
    level += (span >> 1) & -i32(load<f64>(values + (level + (span >> 1)) * 8) <= threshold);
  return level;
}

/** How many levels after `cut` go right. */
export function rightSpan(column: Column, cut: i32, sendsMissingLeft: bool): u32 {
  return column.valueCount - cut - i32(sendsMissingLeft);
}

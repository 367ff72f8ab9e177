import { scramble } from "../shared/random";
import { levelOf } from "./buckets";
import { Column, Node } from "./records";
import { columnAt, rules } from "./state";

/** A hair past the middle, so that a value in the very middle goes left however its unit rounds it. */
const middle = 0.5 + 1.0 / f64(1 << 30);

/** Three streams of a node, each with 32 random bits for each column. */
const cutStream = 1;
export const missingStream = 2;
const thresholdStream = 3;

export function columnBits(node: Node, feature: i32, stream: i32): u32 {
  return scramble(scramble(node.path ^ stream) + feature * 0x9e3779b9);
}

function between(column: Column, low: i32, high: i32, share: f64): f64 {
  const lower = load<f64>(column.values + low * 8);
  const upper = load<f64>(column.values + high * 8);
  const value = lower * (1 - share) + upper * share;
  return value >= lower && value < upper ? value : lower;
}

function shareOf(bits: u32): f64 {
  return f64(i32(bits >>> 1)) / 2147483648.0;
}

/** Draws a value between those of the levels `low` and `high`, and returns the last level that is not above it. */
export function drawCut(node: Node, feature: i32, low: i32, high: i32): i32 {
  const column = columnAt(feature);
  return levelOf(
    column,
    between(column, low, high, shareOf(columnBits(node, feature, cutStream))),
    low,
    high,
  );
}

/** A value that `drawCut` drew is even within its gap, so a random split need not keep it: this draws it anew. */
export function thresholdOf(node: Node): f64 {
  const column = columnAt(node.feature);
  if (node.high === column.valueCount) return Infinity;
  const share = rules.isRandom ? shareOf(columnBits(node, node.feature, thresholdStream)) : middle;
  return between(column, node.low, node.high, share);
}

/** How many levels after `cut` go right. */
export function rightSpan(column: Column, cut: i32, sendsMissingLeft: bool): u32 {
  return column.valueCount - cut - i32(sendsMissingLeft);
}

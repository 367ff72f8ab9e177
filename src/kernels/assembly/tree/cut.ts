import { sumOfLanes, timesLog, twoClassGain } from "./impurity";
import { Column, missingLeft, missingRight, Node, noneMissing, splitAt, splitBytes } from "./records";
import { gatherLevels } from "./samples";
import { columnAt, countOf, rules, scratch, weightOf } from "./state";
import { sumLeft } from "./sums";
import { columnBits, drawCut, missingStream, rightSpan } from "./threshold";

function gainOf(node: Node, left: i64): f64 {
  const total = weightOf(node.mass);
  const leftWeight = weightOf(left);
  let sum: f64 = 0;
  for (let label = 0; label < node.classCount; label++) {
    const classWeight = weightOf(load<i64>(scratch.classMasses + label * 8));
    const moved = weightOf(load<i64>(scratch.leftMasses + label * 8));
    if (rules.usesEntropy) sum += sumOfLanes(timesLog(moved, classWeight - moved));
    else if (node.classCount === 2) return twoClassGain(leftWeight, moved, total, classWeight);
    else sum += twoClassGain(leftWeight, moved, total, classWeight) / 2;
  }
  return rules.usesEntropy ? node.impurity + sum - sumOfLanes(timesLog(leftWeight, total - leftWeight)) : sum;
}

function listCut(node: Node, left: i64, low: i32, high: i32, missing: i32): usize {
  if (left === 0 || left === node.mass) return scratch.splits;
  const split = splitAt(scratch.splits);
  split.gain = gainOf(node, left);
  split.left = left;
  split.low = low;
  split.high = high;
  split.missing = missing;
  return scratch.splits + splitBytes;
}

/** As `listAllSplits`, for a column of two levels whose lower one has been summed to `left`. */
export function listOnlySplit(node: Node, column: Column, left: i64): usize {
  return listCut(node, left, 0, 1, column.valueCount === 2 ? noneMissing : missingRight);
}

/** As `listAllSplits`, for one threshold drawn between the node's lowest and highest value. */
export function listRandomSplit(node: Node, feature: i32): usize {
  const column = columnAt(feature);
  const missingLevel = column.valueCount;
  const extremes = gatherLevels(column, countOf(node.mass));
  const low = i32x4.extract_lane(extremes, 0);
  const top = i32x4.extract_lane(extremes, 1);
  const high = i32x4.extract_lane(extremes, 2);
  if (low === top) return scratch.splits;
  // With one value beside missing ones, the only split is between the two.
  if (low === high)
    return listCut(node, sumLeft(node, low, missingLevel - low), low, missingLevel, missingRight);
  const missing = top < missingLevel ? noneMissing : i32(columnBits(node, feature, missingStream) & 1);
  const cut = high - low > 1 ? drawCut(node, feature, low, high) : low;
  return listCut(
    node,
    sumLeft(node, cut, rightSpan(column, cut, missing === missingLeft)),
    cut,
    cut + 1,
    missing,
  );
}

import { sumOfLanes, timesLog, twoClassGain } from "./impurity";
import {
  Column,
  entryAt,
  entryBytes,
  missingLeft,
  missingRight,
  Node,
  noneMissing,
  splitAt,
  splitBytes,
} from "./records";
import { columnAt, countOf, rules, scratch, weightOf } from "./state";
import { columnBits, lastLevelWithin, rightSpan, thresholdOf } from "./threshold";

/** Sums by class, into `scratch.leftMasses`, the samples outside the `span` levels after `cut`. Returns their mass. */
function sumLeft(node: Node, column: Column, cut: i32, span: u32): i64 {
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const sums = scratch.leftMasses;
  const start = scratch.samples;
  const end = start + countOf(node.mass) * entryBytes;
  const firstRight = cut + 1;
  let left: i64 = 0;
  if (node.classCount === 2) {
    let second: i64 = 0;
    for (let at = start; at < end; at += entryBytes) {
      const level = load<i32>(levels + (entryAt(at).key << shift)) & mask;
      const mass = entryAt(at).mass * i64(u32(level - firstRight) >= span);
      left += mass;
      second += mass * entryAt(at).label;
    }
    store<i64>(sums, left - second);
    store<i64>(sums, second, 8);
    return left;
  }
  for (let label = 0; label < node.classCount; label++) store<i64>(sums + label * 8, 0);
  for (let at = start; at < end; at += entryBytes) {
    const level = load<i32>(levels + (entryAt(at).key << shift)) & mask;
    const mass = entryAt(at).mass * i64(u32(level - firstRight) >= span);
    const sum = sums + entryAt(at).label * 8;
    store<i64>(sum, load<i64>(sum) + mass);
    left += mass;
  }
  return left;
}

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

/** As `listAllSplits`, for a column of two levels. */
export function listOnlySplit(node: Node, column: Column): usize {
  return listCut(
    node,
    sumLeft(node, column, 0, 1),
    0,
    1,
    column.valueCount === 2 ? noneMissing : missingRight,
  );
}

/** As `listAllSplits`, for one threshold drawn between the node's lowest and highest value. */
export function listRandomSplit(node: Node, feature: i32): usize {
  const column = columnAt(feature);
  const levels = column.levels;
  const shift = column.shift;
  const mask = column.mask;
  const missingLevel = column.valueCount;
  let low = missingLevel;
  let high = 0;
  let top = 0;
  for (let at = node.rows, end = at + countOf(node.mass) * 4; at < end; at += 4) {
    const level = load<i32>(levels + (load<i32>(at) << shift)) & mask;
    low = min(low, level);
    top = max(top, level);
    high = max(high, level & ((level - missingLevel) >> 31));
  }
  if (low === top) return scratch.splits;
  let missing = top < missingLevel ? noneMissing : i32(columnBits(node, feature) & 1);
  let cut = low;
  if (low === high) {
    high = missingLevel;
    missing = missingRight;
  } else cut = lastLevelWithin(column, low, high, thresholdOf(node, feature, low, high));
  const left = sumLeft(node, column, cut, rightSpan(column, cut, missing === missingLeft));
  return listCut(node, left, low, high, missing);
}

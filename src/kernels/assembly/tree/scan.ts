import { sumOfLanes, timesLog, twoClassGain } from "./impurity";
import { orderEntries } from "./order";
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
import { countOf, data, rules, scratch, weightOf } from "./state";

/*
 * Each scan moves the entries to the left side one by one, and appends a split for each change of level.
 * It writes one for every entry and steps past only those that count, which spares it a branch.
 */

function writeSplit(target: usize, entry: usize, gain: f64, left: i64, missing: i32): usize {
  const split = splitAt(target);
  const low = entryAt(entry).level;
  const high = entryAt(entry + entryBytes).level;
  split.gain = gain;
  split.left = left;
  split.low = low;
  split.high = high;
  split.missing = missing;
  return target + usize(low !== high) * splitBytes;
}

function scanTwoClasses(node: Node, start: usize, end: usize, missing: i32, first: usize): usize {
  const countBits = data.countBits;
  const total = weightOf(node.mass);
  const totalSecond = weightOf(load<i64>(scratch.classMasses, 8));
  let target = first;
  let left: i64 = 0;
  let second: i64 = 0;
  for (let at = start; at < end - entryBytes; at += entryBytes) {
    const mass = entryAt(at).mass;
    left += mass;
    second += mass * entryAt(at).label;
    const gain = twoClassGain(f64(left >> countBits), f64(second >> countBits), total, totalSecond);
    target = writeSplit(target, at, gain, left, missing);
  }
  return target;
}

/** Keeps each side's sum of squared class weights, so that a step costs the same for any number of classes. */
function scanGini(node: Node, start: usize, end: usize, missing: i32, first: usize): usize {
  const countBits = data.countBits;
  const total = weightOf(node.mass);
  const leftWeights = scratch.leftMasses;
  const classWeights = scratch.classTerms;
  let rightSquares: f64 = 0;
  for (let label = 0; label < node.classCount; label++) {
    const weight = weightOf(load<i64>(scratch.classMasses + label * 8));
    store<f64>(leftWeights + label * 8, 0);
    store<f64>(classWeights + label * 8, weight);
    rightSquares += weight * weight;
  }
  const unsplit = rightSquares / total;
  let target = first;
  let left: i64 = 0;
  let leftWeight: f64 = 0;
  let leftSquares: f64 = 0;
  for (let at = start; at < end - entryBytes; at += entryBytes) {
    const entry = entryAt(at);
    const weight = f64(entry.mass >> countBits);
    const before = load<f64>(leftWeights + entry.label * 8);
    store<f64>(leftWeights + entry.label * 8, before + weight);
    const twiceMiddle = before + before + weight;
    const classWeight = load<f64>(classWeights + entry.label * 8);
    leftSquares += weight * twiceMiddle;
    rightSquares -= weight * (classWeight + classWeight - twiceMiddle);
    left += entry.mass;
    leftWeight += weight;
    const rightWeight = total - leftWeight;
    // Rounding must not make a nearly weightless right side look better than pure.
    const bounded = rightSquares > 2 * rightWeight * rightWeight ? 0 : rightSquares;
    const purity = (leftSquares * rightWeight + bounded * leftWeight) / (leftWeight * rightWeight);
    target = writeSplit(target, at, purity - unsplit, left, missing);
  }
  return target;
}

function scanEntropy(node: Node, start: usize, end: usize, missing: i32, first: usize): usize {
  const countBits = data.countBits;
  const total = weightOf(node.mass);
  const classMasses = scratch.classMasses;
  const leftMasses = scratch.leftMasses;
  const terms = scratch.classTerms;
  let sum = node.impurity;
  for (let label = 0; label < node.classCount; label++) {
    const term = sumOfLanes(timesLog(0, weightOf(load<i64>(classMasses + label * 8))));
    store<i64>(leftMasses + label * 8, 0);
    store<f64>(terms + label * 8, term);
    sum += term;
  }
  let target = first;
  let left: i64 = 0;
  for (let at = start; at < end - entryBytes; at += entryBytes) {
    const entry = entryAt(at);
    const offset = entry.label * 8;
    const moved = load<i64>(leftMasses + offset) + entry.mass;
    const staying = load<i64>(classMasses + offset) - moved;
    const term = sumOfLanes(inline.always(timesLog(f64(moved >> countBits), f64(staying >> countBits))));
    sum += term - load<f64>(terms + offset);
    store<i64>(leftMasses + offset, moved);
    store<f64>(terms + offset, term);
    left += entry.mass;
    const leftWeight = f64(left >> countBits);
    const gain = sum - sumOfLanes(inline.always(timesLog(leftWeight, total - leftWeight)));
    target = writeSplit(target, at, gain, left, missing);
  }
  return target;
}

function scan(node: Node, start: usize, end: usize, missing: i32, target: usize): usize {
  if (rules.usesEntropy) return scanEntropy(node, start, end, missing, target);
  if (node.classCount === 2) return scanTwoClasses(node, start, end, missing, target);
  return scanGini(node, start, end, missing, target);
}

/** Writes every split of the loaded node on a column to `scratch.splits`, and returns where they end. */
export function listAllSplits(node: Node, column: Column): usize {
  const start = scratch.entries;
  const end = orderEntries(column, countOf(node.mass), node.classCount);
  const lowest = entryAt(start).level;
  const highest = entryAt(end - entryBytes).level;
  if (lowest === highest) return scratch.splits;
  if (highest < column.valueCount) return scan(node, start, end, noneMissing, scratch.splits);

  // The second scan starts with the missing values, as if they shared the lowest level.
  const rotated = scratch.spareEntries;
  let target = rotated;
  let presentEnd = end;
  while (entryAt(presentEnd - entryBytes).level === highest) {
    presentEnd -= entryBytes;
    v128.store(target, i32x4.replace_lane(v128.load(presentEnd), 0, lowest));
    target += entryBytes;
  }
  memory.copy(target, start, presentEnd - start);
  const middle = scan(node, start, end, missingRight, scratch.splits);
  return scan(node, rotated, rotated + (end - start), missingLeft, middle);
}

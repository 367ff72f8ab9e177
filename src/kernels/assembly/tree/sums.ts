import { Column, Node } from "./records";
import { gatherFour, gatherLevels } from "./samples";
import { countOf, scratch } from "./state";

function sumOfMasses(pair: v128): i64 {
  return i64x2.extract_lane(pair, 0) + i64x2.extract_lane(pair, 1);
}

/** Which of four levels lie outside the `span` that starts at `firstRight`. */
function goLeft(four: v128, firstRight: v128, span: v128): v128 {
  return i32x4.ge_u(i32x4.sub(four, firstRight), span);
}

/** Adds to a pair of sums the chosen ones among four masses. */
function addChosen(sums: v128, masses: usize, chosen: v128): v128 {
  const lower = v128.and(v128.load(masses), v128.shuffle<i32>(chosen, chosen, 0, 0, 1, 1));
  const upper = v128.and(v128.load(masses, 16), v128.shuffle<i32>(chosen, chosen, 2, 2, 3, 3));
  return i64x2.add(sums, i64x2.add(lower, upper));
}

function storeTwoClasses(both: v128, second: v128): i64 {
  store<i64>(scratch.leftMasses, sumOfMasses(i64x2.sub(both, second)));
  store<i64>(scratch.leftMasses, sumOfMasses(second), 8);
  return sumOfMasses(both);
}

/**
 * Sums by class, into `scratch.leftMasses`, the samples whose gathered level lies outside the `span` after `cut`.
 * Returns their mass.
 */
export function sumLeft(node: Node, cut: i32, span: u32): i64 {
  const keys = scratch.keys;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  const end = countOf(node.mass) * 4;
  if (node.classCount === 2) {
    const firstRight = i32x4.splat(cut + 1);
    const spans = i32x4.splat(span);
    let both = i64x2.splat(0);
    let second = both;
    for (let at = 0; at < end; at += 16) {
      const isLeft = goLeft(v128.load(keys + at), firstRight, spans);
      both = addChosen(both, masses + at * 2, isLeft);
      second = addChosen(second, masses + at * 2, v128.and(isLeft, i32x4.neg(v128.load(labels + at))));
    }
    return storeTwoClasses(both, second);
  }
  const sums = scratch.leftMasses;
  let left: i64 = 0;
  for (let at = 0; at < node.classCount * 8; at += 16) v128.store(sums + at, i64x2.splat(0));
  for (let at = 0, firstRight = cut + 1; at < end; at += 4) {
    const mass = load<i64>(masses + at * 2) * i64(u32(load<i32>(keys + at) - firstRight) >= span);
    const sum = sums + load<i32>(labels + at) * 8;
    store<i64>(sum, load<i64>(sum) + mass);
    left += mass;
  }
  return left;
}

/** As `sumLeft`, for the lower of a column's two levels. */
export function sumLowerLevel(node: Node, column: Column): i64 {
  if (node.classCount > 2) {
    gatherLevels(column, countOf(node.mass));
    return sumLeft(node, 0, 1);
  }
  const rows = scratch.sampleRows;
  const labels = scratch.sampleLabels;
  const masses = scratch.sampleMasses;
  const levels = column.levels;
  let both = i64x2.splat(0);
  let second = both;
  for (let at = 0, end = countOf(node.mass) * 4; at < end; at += 16) {
    const isLeft = i32x4.shr_s(i32x4.shl(v128.not(gatherFour(rows + at, levels, 0)), 31), 31);
    both = addChosen(both, masses + at * 2, isLeft);
    second = addChosen(second, masses + at * 2, v128.and(isLeft, i32x4.neg(v128.load(labels + at))));
  }
  return storeTwoClasses(both, second);
}

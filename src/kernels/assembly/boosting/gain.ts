import { below } from "../shared/random";
import { drawBits } from "./draw";
import { countOf, groupBytes, sumWholeLanes } from "./records";
import { minHessian, minRows, scaledL2 } from "./state";

/** How far the best constant for each of four sets of rows lowers the loss, doubled. */
function scores(gradients: v128, hessians: v128, penalty: v128): v128 {
  const gradient = f32x4.convert_i32x4_s(gradients);
  return f32x4.div(f32x4.mul(gradient, gradient), f32x4.add(f32x4.convert_i32x4_s(hessians), penalty));
}

export function scoreOf(sums: v128): f32 {
  const hessian = i32x4.splat(i32x4.extract_lane(sums, 1));
  return f32x4.extract_lane(scores(sums, hessian, f32x4.splat(scaledL2)), 0);
}

/** Where the last call of `bestScore` that was asked to locate it found it. */
export let bestBin: i32 = 0;

/**
 * The best score of two children over all cuts of a column's running totals, four cuts at a time, or 0 if none
 * is allowed. `extra` joins the left side. Keeping no position makes the loop branchless; only the winning
 * column is run again, with `locating`.
 */
export function bestScore(totals: usize, groups: u32, sums: v128, extra: v128, locating: bool): f32 {
  const extraGradient = i32x4.splat(i32x4.extract_lane(extra, 0));
  const extraHessian = i32x4.splat(i32x4.extract_lane(extra, 1));
  const gradient = i32x4.splat(i32x4.extract_lane(sums, 0));
  const hessian = i32x4.splat(i32x4.extract_lane(sums, 1));
  const penalty = f32x4.splat(scaledL2);
  const tooLight = i32x4.splat(minHessian - 1);
  const fewest = max(1, minRows - countOf(extra));
  const most = countOf(sums) - countOf(extra) - minRows;
  const tooFew = i32x4.splat(fewest - 1);
  const tooMany = i32x4.splat(most + 1);
  const end = totals + groups * groupBytes;
  let best = f32x4.splat(0);
  let at = totals;
  while (at < end && load<i32>(at, 44) < fewest) at += groupBytes;
  for (; at < end && load<i32>(at, 32) <= most; at += groupBytes) {
    const leftGradients = i32x4.add(v128.load(at), extraGradient);
    const leftHessians = i32x4.add(v128.load(at, 16), extraHessian);
    const rightHessians = i32x4.sub(hessian, leftHessians);
    const counts = v128.load(at, 32);
    const allowed = v128.and(
      v128.and(i32x4.gt_s(counts, tooFew), i32x4.gt_s(tooMany, counts)),
      i32x4.gt_s(i32x4.min_s(leftHessians, rightHessians), tooLight),
    );
    const left = inline.always(scores(leftGradients, leftHessians, penalty));
    const right = inline.always(scores(i32x4.sub(gradient, leftGradients), rightHessians, penalty));
    // Floats of 0 or more order as their bits do.
    const found = v128.and(f32x4.add(left, right), allowed);
    if (locating && v128.any_true(i32x4.gt_s(found, best))) {
      best = spreadLargest(found);
      bestBin = i32((at - totals) / groupBytes) * 4 + ctz(i32x4.bitmask(i32x4.eq(found, best)));
    }
    best = i32x4.max_s(best, found);
  }
  return f32x4.extract_lane(inline.always(spreadLargest(best)), 0);
}

function spreadLargest(values: v128): v128 {
  const pairs = i32x4.max_s(values, v128.shuffle<i32>(values, values, 2, 3, 0, 1));
  return i32x4.max_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2));
}

/** The score of one cut, or 0 if it is not allowed. */
export function cutScore(sums: v128, left: v128): f32 {
  const right = i32x4.sub(sums, left);
  const least = i32x4.min_s(left, right);
  if (i32x4.extract_lane(least, 1) < minHessian || countOf(least) < minRows) return 0;
  return inline.always(scoreOf(left)) + inline.always(scoreOf(right));
}

/** One of the cuts that leave `fewest` to `most` rows on the left, or -1 if there is none. */
export function drawCut(totals: usize, cutCount: i32, fewest: i32, most: i32): i32 {
  const low = i32x4.splat(fewest);
  const high = i32x4.splat(most + 1);
  let tooFew = i32x4.splat(0);
  let notTooMany = tooFew;
  for (let at = totals, end = totals + usize((cutCount + 3) >> 2) * groupBytes; at < end; at += groupBytes) {
    tooFew = i32x4.sub(tooFew, i32x4.gt_s(low, v128.load(at, 32)));
    notTooMany = i32x4.sub(notTooMany, i32x4.gt_s(high, v128.load(at, 32)));
  }
  const first = inline.always(sumWholeLanes(tooFew));
  const end = min(cutCount, inline.always(sumWholeLanes(notTooMany)));
  return first < end ? first + below(drawBits(), end - first) : -1;
}

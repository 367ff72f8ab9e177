import { sumLanes } from "../shared/math";
import { lineBytes } from "./layout";

// Ranking networks needs fewer digits than gradients do, so these are ratios of two cubics, fitted for the least
// greatest error. Their terms are read from memory, since V8 would build a constant anew in every round of a loop.

/** Four terms above the line, three below it (the last is 1), and the input past which the function is flat. */
const tanhTerms = memory.data<f32>([
  7023.4746, 864.06525, 15.994282, 0.027610987, 7023.505, 3205.1294, 148.00919, 7,
]);
const lossTerms = memory.data<f32>([
  85.227047, -6.5439546, -0.5004596, 0.044990344, 102.36871, 29.047191, 7.3525901, 12,
]);

function line(intercept: v128, slope: v128, x: v128): v128 {
  return f32x4.add(intercept, f32x4.mul(slope, x));
}

function ratio(
  x: v128,
  top0: v128,
  top1: v128,
  top2: v128,
  top3: v128,
  bottom0: v128,
  bottom1: v128,
  bottom2: v128,
): v128 {
  const square = f32x4.mul(x, x);
  const top = f32x4.add(
    inline.always(line(top0, top1, x)),
    f32x4.mul(square, inline.always(line(top2, top3, x))),
  );
  const bottom = f32x4.add(
    inline.always(line(bottom0, bottom1, x)),
    f32x4.mul(square, f32x4.add(bottom2, x)),
  );
  return f32x4.div(top, bottom);
}

/** tanh of one line, in place, to within 3e-6. */
export function quickTanh(start: usize, bytes: usize): void {
  const top0 = v128.load32_splat(tanhTerms, 0);
  const top1 = v128.load32_splat(tanhTerms, 4);
  const top2 = v128.load32_splat(tanhTerms, 8);
  const top3 = v128.load32_splat(tanhTerms, 12);
  const bottom0 = v128.load32_splat(tanhTerms, 16);
  const bottom1 = v128.load32_splat(tanhTerms, 20);
  const bottom2 = v128.load32_splat(tanhTerms, 24);
  const high = v128.load32_splat(tanhTerms, 28);
  const low = f32x4.neg(high);
  for (let at = start; at < start + bytes; at += 16) {
    const x = f32x4.pmin(f32x4.pmax(v128.load(at), low), high);
    v128.store(
      at,
      f32x4.mul(x, inline.always(ratio(f32x4.mul(x, x), top0, top1, top2, top3, bottom0, bottom1, bottom2))),
    );
  }
}

export function addTo(cell: usize, amount: f32): void {
  store<f64>(cell, load<f64>(cell) + amount);
}

/** For two classes: adds the weighted log loss, to within 1e-5 a row, to `loss`, and returns the correct rows' weight. */
export function quickBinaryScores(scores: usize, labels: usize, bytes: usize, loss: usize): f32 {
  const top0 = v128.load32_splat(lossTerms, 0);
  const top1 = v128.load32_splat(lossTerms, 4);
  const top2 = v128.load32_splat(lossTerms, 8);
  const top3 = v128.load32_splat(lossTerms, 12);
  const bottom0 = v128.load32_splat(lossTerms, 16);
  const bottom1 = v128.load32_splat(lossTerms, 20);
  const bottom2 = v128.load32_splat(lossTerms, 24);
  const farthest = v128.load32_splat(lossTerms, 28);
  const zero = f32x4.splat(0);
  let losses = zero;
  let correct = zero;
  for (let at: usize = 0; at < bytes; at += 16) {
    const weight = v128.load(labels + at, lineBytes);
    // The lead of the own class, negative if the row is wrong. Subtracting from 0 gives a tie to class 0.
    const margin = v128.xor(f32x4.sub(zero, v128.load(scores + at)), i32x4.shl(v128.load(labels + at), 31));
    const distance = f32x4.abs(margin);
    const isWrong = i32x4.shr_s(margin, 31);
    // The square of this is ln(1 + e^-distance).
    const root = inline.always(
      ratio(f32x4.pmin(distance, farthest), top0, top1, top2, top3, bottom0, bottom1, bottom2),
    );
    const rowLoss = f32x4.add(f32x4.mul(root, root), v128.and(distance, isWrong));
    losses = f32x4.add(losses, f32x4.mul(rowLoss, weight));
    correct = f32x4.add(correct, v128.andnot(weight, isWrong));
  }
  addTo(loss, sumLanes(losses));
  return sumLanes(correct);
}

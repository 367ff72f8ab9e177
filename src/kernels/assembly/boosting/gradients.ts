import { held } from "../shared/held";
import { sumLanes } from "../shared/math";
import { labels, outputs, probabilities, weights } from "./loss";
import { sampleBytes } from "./records";
import { addWork, allRows, samples, trainingRows, useScales } from "./state";

/** Until the tree's first split needs it, the second buffer of samples holds an f32 gradient for each row. */
export function gradientsAt(): usize {
  return samples + trainingRows * sampleBytes;
}

/** A row whose hessian is 0 is left out of the tree. */
export function hessiansAt(): usize {
  return gradientsAt() + (trainingRows << 2);
}

/** The derivatives of the log loss by one output's score. */
export function findGradients(output: u32): void {
  const gradients = gradientsAt();
  const hessians = hessiansAt();
  const predictions = probabilities + ((output * allRows) << 2);
  const label = held(i32x4.splat(outputs === 1 ? 1 : output));
  // All outputs step at once, though softmax has one degree of freedom fewer: Friedman's factor allows for it.
  const factor = held(f32x4.splat(outputs === 1 ? 1 : f32(outputs) / f32(outputs - 1)));
  const one = held(f32x4.splat(1));
  const least = held(f32x4.splat(1e-16));
  for (let at: usize = 0, end = usize(trainingRows) << 2; at < end; at += 16) {
    const predicted = v128.load(predictions + at);
    const weight = v128.load(weights + at);
    const truth = v128.and(i32x4.eq(v128.load(labels + at), label), one);
    const curvature = f32x4.pmax(f32x4.mul(predicted, f32x4.sub(one, predicted)), least);
    v128.store(gradients + at, f32x4.mul(weight, f32x4.sub(predicted, truth)));
    v128.store(hessians + at, f32x4.mul(f32x4.mul(weight, factor), curvature));
  }
}

/** The factor that brings the sum of the values' sizes to 2^30, so that no sum of them overflows. */
function scaleFor(values: usize): f32 {
  let total: f64 = 1e-9;
  for (let at = values, end = values + (trainingRows << 2); at < end; at += 64) {
    const early = f32x4.add(f32x4.abs(v128.load(at)), f32x4.abs(v128.load(at, 16)));
    const late = f32x4.add(f32x4.abs(v128.load(at, 32)), f32x4.abs(v128.load(at, 48)));
    total += inline.always(sumLanes(f32x4.add(early, late)));
  }
  return f32(f64(1 << 30) / total);
}

function toWhole(values: v128, scale: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(values, scale)));
}

/** Writes a sample for each row that the tree sees, and returns their sums. */
export function writeSamples(): v128 {
  const gradients = gradientsAt();
  const hessians = hessiansAt();
  const gradientScale = scaleFor(gradients);
  const hessianScale = scaleFor(hessians);
  useScales(gradientScale, hessianScale);
  const zero = i32x4.splat(0);
  let earlyRows = i32x4(1, 0, 1, 1);
  let lateRows = i32x4(1, 2, 1, 3);
  const step = held(i32x4(0, 4, 0, 4));
  let sums = zero;
  let to = samples;
  for (let at: usize = 0, end = usize(trainingRows) << 2; at < end; at += 16) {
    const kept = i32x4.bitmask(f32x4.gt(v128.load(hessians + at), zero));
    const gradient = inline.always(toWhole(v128.load(gradients + at), f32x4.splat(gradientScale)));
    const hessian = inline.always(toWhole(v128.load(hessians + at), f32x4.splat(hessianScale)));
    const early = v128.shuffle<i32>(gradient, hessian, 0, 4, 1, 5);
    const late = v128.shuffle<i32>(gradient, hessian, 2, 6, 3, 7);
    v128.store(to, v128.shuffle<i64>(early, earlyRows, 0, 2));
    to += (kept & 1) << 4;
    v128.store(to, v128.shuffle<i64>(early, earlyRows, 1, 3));
    to += (kept & 2) << 3;
    v128.store(to, v128.shuffle<i64>(late, lateRows, 0, 2));
    to += (kept & 4) << 2;
    v128.store(to, v128.shuffle<i64>(late, lateRows, 1, 3));
    to += (kept & 8) << 1;
    sums = i32x4.add(sums, i32x4.add(early, late));
    earlyRows = i32x4.add(earlyRows, step);
    lateRows = i32x4.add(lateRows, step);
  }
  addWork(1000 + f64(trainingRows));
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return i32x4.replace_lane(sums, 2, i32((to - samples) / sampleBytes));
}

import { held } from "../shared/held";
import { sumLanes } from "../shared/math";
import { laneTotal, widenedSum } from "../shared/vectors";

// What ends a batch. `sums` holds its gradient as a sum over rows of total `weight`, and `penalties` the strength
// of each parameter's L2 penalty. Sizes are in bytes, and are multiples of 16.

/** Values this small become 0: they change nothing, and their squares and decays would be denormal and slow. */
const negligible: f32 = 1e-15;

function flushed(values: v128, least: v128): v128 {
  // Without its sign, a float's bits are in the order of its size.
  return v128.andnot(values, i32x4.gt_s(least, i32x4.shr_u(i32x4.shl(values, 1), 1)));
}

/** The penalised mean of four of the sums, which are cleared for the next batch. */
function takeSlopes(sums: usize, pull: v128, share: v128, least: v128): v128 {
  const slopes = f32x4.mul(f32x4.add(v128.load(sums), pull), share);
  v128.store(sums, f32x4.splat(0));
  return flushed(slopes, least);
}

/** Moves the sums into `gradient`, and returns the L2 penalty, before it is divided by `weight`. */
export function finishGradient(
  gradient: usize,
  sums: usize,
  parameters: usize,
  penalties: usize,
  weight: f32,
  bytes: usize,
): f64 {
  const share = held(f32x4.splat(1 / weight));
  const least = held(f32x4.splat(negligible));
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const parameter = v128.load(parameters + at);
    const pull = f32x4.mul(v128.load(penalties + at), parameter);
    v128.store(gradient + at, inline.always(takeSlopes(sums + at, pull, share, least)));
    total = inline.always(widenedSum(total, f32x4.mul(pull, parameter)));
  }
  return laneTotal(total) / 2;
}

/** Adds to the sums the slope of an L1 penalty on the parameters that `strengths` marks, and returns the penalty. */
export function addLasso(sums: usize, parameters: usize, strengths: usize, weight: f32, bytes: usize): f32 {
  const weights = held(f32x4.splat(weight));
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const parameter = v128.load(parameters + at);
    const pull = v128.xor(v128.load(strengths + at), i32x4.shl(i32x4.shr_u(parameter, 31), 31));
    v128.store(sums + at, f32x4.add(v128.load(sums + at), f32x4.mul(pull, weights)));
    total = f32x4.add(total, f32x4.mul(pull, parameter));
  }
  return sumLanes(total);
}

/**
 * `finishGradient` and a step of Adam in one pass, where the former's work hides behind the root and the division.
 * `rate` includes the correction of both averages' bias.
 */
export function adamStep(
  parameters: usize,
  sums: usize,
  penalties: usize,
  weight: f32,
  means: usize,
  squares: usize,
  rate: f32,
  meanShare: f32,
  squareShare: f32,
  epsilon: f32,
  bytes: usize,
): f32 {
  const share = held(f32x4.splat(1 / weight));
  const least = held(f32x4.splat(negligible));
  const leastSquare = held(f32x4.splat(negligible * negligible));
  const rates = held(f32x4.splat(rate));
  const meanShares = held(f32x4.splat(meanShare));
  const squareShares = held(f32x4.splat(squareShare));
  const epsilons = held(f32x4.splat(epsilon));
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const parameter = v128.load(parameters + at);
    const pull = f32x4.mul(v128.load(penalties + at), parameter);
    total = f32x4.add(total, f32x4.mul(pull, parameter));
    const slope = inline.always(takeSlopes(sums + at, pull, share, least));
    let mean = v128.load(means + at);
    mean = flushed(f32x4.add(mean, f32x4.mul(meanShares, f32x4.sub(slope, mean))), least);
    v128.store(means + at, mean);
    let square = v128.load(squares + at);
    square = f32x4.add(square, f32x4.mul(squareShares, f32x4.sub(f32x4.mul(slope, slope), square)));
    square = f32x4.pmax(square, leastSquare);
    v128.store(squares + at, square);
    const step = f32x4.div(f32x4.mul(rates, mean), f32x4.add(f32x4.sqrt(square), epsilons));
    v128.store(parameters + at, f32x4.sub(parameter, step));
  }
  return sumLanes(total) / 2;
}

export function momentumStep(
  parameters: usize,
  gradient: usize,
  velocities: usize,
  rate: f32,
  momentum: f32,
  looksAhead: bool,
  bytes: usize,
): void {
  const least = held(f32x4.splat(negligible));
  const rates = held(f32x4.splat(rate));
  const momenta = held(f32x4.splat(momentum));
  for (let at: usize = 0; at < bytes; at += 16) {
    const push = f32x4.mul(rates, v128.load(gradient + at));
    const velocity = flushed(f32x4.sub(f32x4.mul(momenta, v128.load(velocities + at)), push), least);
    v128.store(velocities + at, velocity);
    const step = looksAhead ? f32x4.sub(f32x4.mul(momenta, velocity), push) : velocity;
    v128.store(parameters + at, f32x4.add(v128.load(parameters + at), step));
  }
}

/** Whether no slope is steeper than `tol`. One that a strong penalty holds back counts for less, as it gains less. */
export function isFlat(gradient: usize, penalties: usize, weight: f32, tol: f32, bytes: usize): bool {
  for (let at: usize = 0; at < bytes; at += 4) {
    const slope = load<f32>(gradient + at);
    if (!(slope * slope <= tol * tol * (load<f32>(penalties + at) / weight + 1))) return false;
  }
  return true;
}

import { sumLanes } from "../shared/math";

// Work on whole vectors of f32 parameters, whose size is given in bytes and is a multiple of 16.

function widenedSum(total: v128, values: v128): v128 {
  const high = f64x2.promote_low_f32x4(v128.shuffle<f64>(values, values, 1, 1));
  return f64x2.add(total, f64x2.add(f64x2.promote_low_f32x4(values), high));
}

function laneTotal(total: v128): f64 {
  return f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1);
}

/** Values this small become 0: they change nothing, and their squares and decays would be denormal and slow. */
const negligible = memory.data<f32>([1e-15]);

function flushed(values: v128): v128 {
  return v128.andnot(values, f32x4.lt(f32x4.abs(values), v128.load32_splat(negligible)));
}

export function dot(first: usize, second: usize, bytes: usize): f64 {
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    total = inline.always(widenedSum(total, f32x4.mul(v128.load(first + at), v128.load(second + at))));
  }
  return laneTotal(total);
}

/** output = firstFactor x first + secondFactor x second. */
export function combine(
  output: usize,
  firstFactor: f32,
  first: usize,
  secondFactor: f32,
  second: usize,
  bytes: usize,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const part = f32x4.mul(f32x4.splat(firstFactor), v128.load(first + at));
    v128.store(output + at, f32x4.add(part, f32x4.mul(f32x4.splat(secondFactor), v128.load(second + at))));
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

/**
 * Moves the sums that `backward` made into `gradient` as a mean over `weight`, with each parameter's L2 penalty,
 * and clears them for the next batch. Returns the penalty's part of the loss, before it is divided by `weight`.
 */
export function finishGradient(
  gradient: usize,
  sums: usize,
  parameters: usize,
  penalties: usize,
  weight: f32,
  bytes: usize,
): f64 {
  const share = f32x4.splat(1 / weight);
  let total = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const parameter = v128.load(parameters + at);
    const pull = f32x4.mul(v128.load(penalties + at), parameter);
    v128.store(
      gradient + at,
      inline.always(flushed(f32x4.mul(f32x4.add(v128.load(sums + at), pull), share))),
    );
    v128.store(sums + at, f32x4.splat(0));
    total = inline.always(widenedSum(total, f32x4.mul(pull, parameter)));
  }
  return laneTotal(total) / 2;
}

/** Adds the slope of an L1 penalty on the parameters that `strengths` marks, and returns the penalty. */
export function addLasso(gradient: usize, parameters: usize, strengths: usize, bytes: usize): f32 {
  let total = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const parameter = v128.load(parameters + at);
    const pull = v128.xor(v128.load(strengths + at), i32x4.shl(i32x4.shr_u(parameter, 31), 31));
    v128.store(gradient + at, f32x4.add(v128.load(gradient + at), pull));
    total = f32x4.add(total, f32x4.mul(pull, parameter));
  }
  return sumLanes(total);
}

/** `rate` includes the correction of both averages' bias. */
export function adamStep(
  parameters: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  rate: f32,
  meanShare: f32,
  squareShare: f32,
  epsilon: f32,
  bytes: usize,
): void {
  const leastSquare = f32x4.mul(v128.load32_splat(negligible), v128.load32_splat(negligible));
  for (let at: usize = 0; at < bytes; at += 16) {
    const slope = v128.load(gradient + at);
    let mean = v128.load(means + at);
    let square = v128.load(squares + at);
    mean = inline.always(flushed(f32x4.add(mean, f32x4.mul(f32x4.splat(meanShare), f32x4.sub(slope, mean)))));
    square = f32x4.add(
      square,
      f32x4.mul(f32x4.splat(squareShare), f32x4.sub(f32x4.mul(slope, slope), square)),
    );
    square = f32x4.pmax(square, leastSquare);
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    const step = f32x4.div(
      f32x4.mul(f32x4.splat(rate), mean),
      f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)),
    );
    v128.store(parameters + at, f32x4.sub(v128.load(parameters + at), step));
  }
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
  for (let at: usize = 0; at < bytes; at += 16) {
    const push = f32x4.mul(f32x4.splat(rate), v128.load(gradient + at));
    const velocity = inline.always(
      flushed(f32x4.sub(f32x4.mul(f32x4.splat(momentum), v128.load(velocities + at)), push)),
    );
    v128.store(velocities + at, velocity);
    const step = looksAhead ? f32x4.sub(f32x4.mul(f32x4.splat(momentum), velocity), push) : velocity;
    v128.store(parameters + at, f32x4.add(v128.load(parameters + at), step));
  }
}

import { held } from "./held";

// Work on whole vectors of f32, whose size is given in bytes and is a multiple of 16.

export function widenedSum(total: v128, values: v128): v128 {
  const high = f64x2.promote_low_f32x4(v128.shuffle<f64>(values, values, 1, 1));
  return f64x2.add(total, f64x2.add(f64x2.promote_low_f32x4(values), high));
}

export function laneTotal(total: v128): f64 {
  return f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1);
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
  const firstFactors = held(f32x4.splat(firstFactor));
  const secondFactors = held(f32x4.splat(secondFactor));
  for (let at: usize = 0; at < bytes; at += 16) {
    const part = f32x4.mul(firstFactors, v128.load(first + at));
    v128.store(output + at, f32x4.add(part, f32x4.mul(secondFactors, v128.load(second + at))));
  }
}

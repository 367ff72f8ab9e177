// Functions of four f32 lanes. Call them through `inline.always` in a hot loop.

/** e^x to a relative error of about 2e-7. x is held within -87 to 88, so the result is never denormal or infinite. */
export function exp4(x: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-87)), f32x4.splat(88));
  // Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits; 127 is the exponent's bias.
  const rounder = f32x4.splat(12582912 + 127);
  const shifted = f32x4.add(f32x4.mul(held, f32x4.splat(Mathf.LOG2E)), rounder);
  const twos = f32x4.sub(shifted, rounder);
  // ln 2 in two parts, the first of which multiplies exactly.
  const coarse = f32x4.sub(held, f32x4.mul(twos, f32x4.splat(0.693359375)));
  const rest = f32x4.sub(coarse, f32x4.mul(twos, f32x4.splat(f32(Math.LN2 - 0.693359375))));
  const square = f32x4.mul(rest, rest);
  const low = inline.always(line(rest, 1.0 / 6, 0.5));
  const high = f32x4.add(
    inline.always(line(rest, 0.008363, 1.0 / 24)),
    f32x4.mul(square, f32x4.splat(0.001393)),
  );
  const curve = f32x4.mul(square, f32x4.add(low, f32x4.mul(square, high)));
  return f32x4.mul(f32x4.add(f32x4.add(rest, curve), f32x4.splat(1)), i32x4.shl(shifted, 23));
}

/** ln x for positive, normal x, to a relative error of about 3e-7. */
export function log4(x: v128): v128 {
  // x = m x 2^twos with m between the roots of 1/2 and 2; then ln m = 2 artanh((m - 1) / (m + 1)).
  const twos = i32x4.shr_s(i32x4.sub(x, f32x4.splat(Mathf.SQRT1_2)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(twos, 23));
  const ratio = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const square = f32x4.mul(ratio, ratio);
  const low = inline.always(line(square, 2.0 / 3, 2));
  const high = inline.always(line(square, 2.0 / 7, 2.0 / 5));
  const series = f32x4.mul(ratio, f32x4.add(low, f32x4.mul(f32x4.mul(square, square), high)));
  return f32x4.add(series, f32x4.mul(f32x4.convert_i32x4_s(twos), f32x4.splat(Mathf.LN2)));
}

/** 1 / (1 + e^-x), never below 4e-18, so that its square is not denormal. */
export function logistic4(x: v128): v128 {
  const odds = inline.always(exp4(f32x4.pmin(f32x4.neg(x), f32x4.splat(40))));
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), odds));
}

/** tanh x to an absolute error of about 2e-7. */
export function tanh4(x: v128): v128 {
  const growth = inline.always(exp4(f32x4.add(x, x)));
  return f32x4.div(f32x4.sub(growth, f32x4.splat(1)), f32x4.add(growth, f32x4.splat(1)));
}

export function sumLanes(x: v128): f32 {
  const pairs = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function line(x: v128, slope: f32, intercept: f32): v128 {
  return f32x4.add(f32x4.mul(x, f32x4.splat(slope)), f32x4.splat(intercept));
}

// Functions of four f32 lanes. Call them through `inline.always` in a hot loop.

// V8 rebuilds a literal vector from integer registers at each use, which costs far more than a load.
const one = memory.data<f32>([1]);
const expLimits = memory.data<f32>([-87, 88]);
/** 1 / ln 2, then ln 2 in two parts, the first of which multiplies exactly. */
const logOfTwo = memory.data<f32>([Mathf.LOG2E, 0.693359375, -2.12194440055e-4]);
/** Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits; 127 is the exponent's bias. */
const rounder = memory.data<f32>([12583039]);
const expSeries = memory.data<f32>([0.5, 0.166666667, 0.0416666667, 0.008363, 0.001393]);
const logSeries = memory.data<f32>([2, 0.666666667, 0.4, 0.285714286]);
const logConstants = memory.data<f32>([Mathf.SQRT1_2, Mathf.LN2]);
const logisticLimit = memory.data<f32>([40]);

function constant(table: usize, index: i32 = 0): v128 {
  return v128.load32_splat(table + index * 4);
}

/** series[index] + series[index + 1] x. */
function line(x: v128, series: usize, index: i32): v128 {
  return f32x4.add(constant(series, index), f32x4.mul(x, constant(series, index + 1)));
}

/** e^x to a relative error of about 2e-7. x is held within -87 to 88, so the result is never denormal or infinite. */
export function exp4(x: v128): v128 {
  const held = f32x4.pmin(f32x4.pmax(x, constant(expLimits)), constant(expLimits, 1));
  const magic = constant(rounder);
  const shifted = f32x4.add(f32x4.mul(held, constant(logOfTwo)), magic);
  const twos = f32x4.sub(shifted, magic);
  const coarse = f32x4.sub(held, f32x4.mul(twos, constant(logOfTwo, 1)));
  const rest = f32x4.sub(coarse, f32x4.mul(twos, constant(logOfTwo, 2)));
  const square = f32x4.mul(rest, rest);
  const low = inline.always(line(rest, expSeries, 0));
  const high = f32x4.add(inline.always(line(rest, expSeries, 2)), f32x4.mul(square, constant(expSeries, 4)));
  const curve = f32x4.mul(square, f32x4.add(low, f32x4.mul(square, high)));
  return f32x4.mul(f32x4.add(f32x4.add(rest, curve), constant(one)), i32x4.shl(shifted, 23));
}

/** ln x for positive, normal x, to a relative error of about 3e-7. */
export function log4(x: v128): v128 {
  // x = m x 2^twos with m between the roots of 1/2 and 2; then ln m = 2 artanh((m - 1) / (m + 1)).
  const twos = i32x4.shr_s(i32x4.sub(x, constant(logConstants)), 23);
  const ratio = inline.always(relativeToOne(i32x4.sub(x, i32x4.shl(twos, 23))));
  const square = f32x4.mul(ratio, ratio);
  const low = inline.always(line(square, logSeries, 0));
  const high = inline.always(line(square, logSeries, 2));
  const series = f32x4.mul(ratio, f32x4.add(low, f32x4.mul(f32x4.mul(square, square), high)));
  return f32x4.add(series, f32x4.mul(f32x4.convert_i32x4_s(twos), constant(logConstants, 1)));
}

/** 1 / (1 + e^-x), never below 4e-18, so that its square is not denormal. */
export function logistic4(x: v128): v128 {
  const odds = inline.always(exp4(f32x4.pmin(f32x4.neg(x), constant(logisticLimit))));
  const unit = constant(one);
  return f32x4.div(unit, f32x4.add(unit, odds));
}

/** tanh x to an absolute error of about 2e-7. */
export function tanh4(x: v128): v128 {
  return inline.always(relativeToOne(inline.always(exp4(f32x4.add(x, x)))));
}

export function sumLanes(x: v128): f32 {
  const pairs = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The sum of each vector's lanes. */
export function laneTotals(first: v128, second: v128, third: v128, fourth: v128): v128 {
  const front = f32x4.add(
    v128.shuffle<f32>(first, second, 0, 4, 1, 5),
    v128.shuffle<f32>(first, second, 2, 6, 3, 7),
  );
  const back = f32x4.add(
    v128.shuffle<f32>(third, fourth, 0, 4, 1, 5),
    v128.shuffle<f32>(third, fourth, 2, 6, 3, 7),
  );
  return f32x4.add(v128.shuffle<f64>(front, back, 0, 2), v128.shuffle<f64>(front, back, 1, 3));
}

/** (x - 1) / (x + 1). */
function relativeToOne(x: v128): v128 {
  const unit = constant(one);
  return f32x4.div(f32x4.sub(x, unit), f32x4.add(x, unit));
}

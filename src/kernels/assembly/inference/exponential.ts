// The operations of predict/exponential.ts, in the same order, on two lanes.

const table = memory.data(1433 * 8, 8);
const limits = memory.data<f64>([-700, 700]);
/** Steps to a unit and the reverse, and a number whose addition leaves a whole number in the low bits. */
const stepping = memory.data<f64>([32, 1.0 / 32, 6755399441055744]);
const series = memory.data<f64>([1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120]);

/** Where the caller must first write `exponentialTable`. */
export function tableAddress(): usize {
  return table;
}

/** V8 rebuilds a literal vector at each use, which costs far more than a load. */
export function constant(values: usize, index: i32 = 0): v128 {
  return v128.load64_splat(values + index * 8);
}

/** series[index] + series[index + 1] x. */
function line(x: v128, index: i32): v128 {
  return f64x2.add(constant(series, index), f64x2.mul(x, constant(series, index + 1)));
}

function lookUp(first: i32, second: i32): v128 {
  return v128.load64_lane(table + second * 8, v128.load64_zero(table + first * 8), 1);
}

/** e^x, with x held within -700 to 700. NaN counts as -700, and so cannot point outside the table. */
export function exponential(x: v128): v128 {
  const power = f64x2.pmin(f64x2.pmax(constant(limits), x), constant(limits, 1));
  const rounder = constant(stepping, 2);
  const shifted = f64x2.add(f64x2.mul(power, constant(stepping)), rounder);
  const rest = f64x2.sub(power, f64x2.mul(f64x2.sub(shifted, rounder), constant(stepping, 1)));
  const square = f64x2.mul(rest, rest);
  const curve = f64x2.add(inline.always(line(rest, 1)), f64x2.mul(square, inline.always(line(rest, 3))));
  const sum = f64x2.add(f64x2.add(constant(series), rest), f64x2.mul(square, curve));
  const first = i32x4.extract_lane(shifted, 0);
  const second = i32x4.extract_lane(shifted, 2);
  const wholes = inline.always(lookUp(700 + (first >> 5), 700 + (second >> 5)));
  const fractions = inline.always(lookUp(1401 + (first & 31), 1401 + (second & 31)));
  return f64x2.mul(f64x2.mul(wholes, fractions), sum);
}

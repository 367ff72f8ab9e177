import { Node } from "./records";
import { classMassesOf, data, rules, weightOf } from "./state";

function multiplyAdd(value: v128, factor: v128, addend: f64): v128 {
  return f64x2.add(f64x2.mul(value, factor), f64x2.splat(addend));
}

/** x log2 x for two whole numbers, by the series of atanh around the nearest power of two. */
export function timesLog(first: f64, second: f64): v128 {
  const x = f64x2.replace_lane(f64x2.splat(first), 1, second);
  const one = f64x2.splat(1);
  const exponent = i64x2.shr_u(i64x2.add(x, i64x2.splat(0x95f6200000000)), 52);
  const mantissa = i64x2.add(i64x2.sub(x, i64x2.shl(exponent, 52)), one);
  const ratio = f64x2.div(f64x2.sub(mantissa, one), f64x2.add(mantissa, one));
  const square = f64x2.mul(ratio, ratio);
  const scale = 2 / Math.LN2;
  let series = multiplyAdd(f64x2.splat(scale / 13), square, scale / 11);
  series = multiplyAdd(series, square, scale / 9);
  series = multiplyAdd(series, square, scale / 7);
  series = multiplyAdd(series, square, scale / 5);
  series = multiplyAdd(series, square, scale / 3);
  series = multiplyAdd(series, square, scale);
  const twoTo52 = 4503599627370496.0;
  const power = f64x2.sub(v128.or(exponent, f64x2.splat(twoTo52)), f64x2.splat(twoTo52 + 1023));
  return f64x2.mul(x, f64x2.add(power, f64x2.mul(series, ratio)));
}

export function sumOfLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The node's impurity times its weight. */
export function impurityOf(node: Node): f64 {
  const total = weightOf(node.mass);
  const usesEntropy = rules.usesEntropy;
  let sum: f64 = 0;
  for (let at = classMassesOf(node), end = at + data.classCount * 8; at < end; at += 8) {
    const weight = weightOf(load<i64>(at));
    if (!usesEntropy) sum += weight * (total - weight);
    else if (weight > 0) sum += sumOfLanes(timesLog(weight, 0));
  }
  return usesEntropy ? max(0, sumOfLanes(timesLog(total, 0)) - sum) : sum / total;
}

/** The Gini gain for two classes, from the weights of one side and of the node, in all and in the second class. */
export function twoClassGain(side: f64, sideSecond: f64, total: f64, totalSecond: f64): f64 {
  const excess = sideSecond * total - side * totalSecond;
  return (excess * excess) / (side * (total - side) * (0.5 * total));
}

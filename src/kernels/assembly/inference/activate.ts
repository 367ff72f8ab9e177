import { constant, exponential } from "./exponential";

// In the order of `activations` in predict/dense.ts, where "decay" has no place.
const decay = -1;
const relu = 0;
const tanh = 1;
const logistic = 2;

/** 1, 2, and the distance past which the radial kernel is 0. */
const constants = memory.data<f64>([1, 2, 40]);

/** Applies the activation to `count` doubles, and to one more if that is odd, in place. */
export function activate(activation: i32, values: usize, count: i32): void {
  const end = values + count * 8;
  const one = constant(constants);
  if (activation === relu) {
    for (let at = values; at < end; at += 16) v128.store(at, f64x2.pmax(v128.load(at), f64x2.splat(0)));
  } else if (activation === decay) {
    for (let at = values; at < end; at += 16) {
      const distance = f64x2.abs(v128.load(at));
      const isNear = f64x2.lt(distance, constant(constants, 2));
      v128.store(at, v128.and(inline.always(exponential(f64x2.neg(distance))), isNear));
    }
  } else if (activation === tanh) {
    for (let at = values; at < end; at += 16) {
      const odds = inline.always(exponential(f64x2.add(v128.load(at), v128.load(at))));
      v128.store(at, f64x2.sub(one, f64x2.div(constant(constants, 1), f64x2.add(one, odds))));
    }
  } else if (activation === logistic) {
    for (let at = values; at < end; at += 16)
      v128.store(at, f64x2.div(one, f64x2.add(one, inline.always(exponential(f64x2.neg(v128.load(at)))))));
  }
}

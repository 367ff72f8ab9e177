import { multiply } from "../shared/product";

/** Copies `depth` rows of `width` f32 weights to rows of `stride` bytes of f64. It reads up to 4 bytes past the end. */
export function widen(output: usize, stride: usize, weights: usize, depth: i32, width: i32): void {
  for (let row = 0; row < depth; row++) {
    for (let unit = 0; unit < width; unit += 2) {
      v128.store(output + unit * 8, f64x2.promote_low_f32x4(v128.load64_zero(weights + unit * 4)));
    }
    output += stride;
    weights += width * 4;
  }
}

/**
 * output (rows x width) = inputs (rows x depth) x weights + biases, in f64. The biases are the last of the
 * `depth + 1` rows of `weights`. Rows of `weights` and `scratch` are `stride` bytes apart. It writes up to
 * 8 bytes past the end.
 */
export function affine(
  output: usize,
  scratch: usize,
  inputs: usize,
  weights: usize,
  stride: usize,
  rows: i32,
  depth: i32,
  width: i32,
): void {
  multiply<f64>(scratch, stride, inputs, depth * 8, 8, weights, stride, rows, depth, width);
  const biases = weights + depth * stride;
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < width * 8; at += 16) {
      v128.store(output + at, f64x2.add(v128.load(scratch + at), v128.load(biases + at)));
    }
    output += width * 8;
    scratch += stride;
  }
}

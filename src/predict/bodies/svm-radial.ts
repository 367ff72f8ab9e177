import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import type { DenseProduct, DenseStack } from "../dense.js";
import { pairOf } from "./svm-pairs.js";

/** The support vectors of one class. */
export interface SupportGroup {
  /** Centred and scaled: one row of all the vectors' values for each feature. */
  readonly vectors: Float32Array;
  /** For each vector, its coefficient against each of the other classes. */
  readonly coefficients: Float32Array;
}

/** Each vector's squared length, in full precision because it cancels against the dot product. */
export function squaredLengths(vectors: Float32Array, count: number): Float64Array {
  const lengths = new Float64Array(count);
  for (let start = 0; start < vectors.length; start += count)
    for (let vector = 0; vector < count; vector++)
      lengths[vector] += vectors[start + vector] * vectors[start + vector];
  return lengths;
}

/**
 * A class's vectors as a network. From -2x and |x|², its first layer gives the squared distance of x to each vector.
 * The second sums the kernel values into the class's share of its score against each rival.
 */
export function radialStack({ vectors, coefficients }: SupportGroup, rivals: number): DenseStack {
  const count = coefficients.length / rivals;
  const weights = new Float32Array(vectors.length + count).fill(1);
  weights.set(vectors);
  const layers = [
    { weights, biases: squaredLengths(vectors, count) },
    { weights: coefficients, biases: new Float32Array(rivals) },
  ];
  return { activation: "decay", layers };
}

/** The pairs' scores, from each class's stack. */
export function radialScores(
  stacks: readonly DenseStack[],
  intercepts: Float32Array,
  inputs: Matrix,
  product: DenseProduct,
): Matrix {
  const scores = zeroMatrix(inputs.rows, intercepts.length);
  const { data, rows, columns } = scores;
  for (let row = 0; row < rows; row++) data.set(intercepts, row * columns);
  for (const [label, stack] of stacks.entries()) {
    const { data: shares, columns: rivals } = product(inputs, stack);
    for (let rival = 0; rival < rivals; rival++) {
      const pair = pairOf(label, rival, stacks.length);
      for (let row = 0; row < rows; row++) data[row * columns + pair] += shares[row * rivals + rival];
    }
  }
  return scores;
}

import { indices, take } from "../../core/arrays.js";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import type { DenseProduct } from "../dense.js";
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
  for (let at = 0; at < vectors.length; at++) lengths[at % count] += vectors[at] * vectors[at];
  return lengths;
}

/** Beyond this squared distance a kernel value changes no sum. */
const farthest = 40;
const stepsPerUnit = 32;

/**
 * Turns one point's dot products with the vectors, from `dots[start]` on, into kernel values. The exponential is
 * a table of steps and a short series: right to 13 digits, at a third of the cost of Math.exp.
 */
function writeKernel(
  kernel: Float64Array,
  dots: Float64Array,
  start: number,
  lengths: Float64Array,
  own: number,
  steps: Float64Array,
): void {
  for (let vector = 0; vector < lengths.length; vector++) {
    const distance = lengths[vector] + own - 2 * dots[start + vector];
    const held = distance < farthest && distance > -farthest ? Math.abs(distance) : farthest;
    const step = (held * stepsPerUnit + 0.5) | 0;
    const rest = step / stepsPerUnit - held;
    kernel[vector] =
      steps[step] * (1 + rest + rest * rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120)))));
  }
}

function weightedSum(kernel: Float64Array, positions: Int32Array, coefficients: Float32Array): number {
  let total = 0;
  for (let at = 0; at < positions.length; at++) total += kernel[positions[at]] * coefficients[at];
  return total;
}

/** Most vectors support only a few of their class's machines, so each machine lists its own. */
function arrange(
  { vectors, coefficients }: SupportGroup,
  label: number,
  { length: classCount }: readonly SupportGroup[],
) {
  const rivals = classCount - 1;
  const count = coefficients.length / rivals;
  const machines = Array.from(indices(rivals), (rival) => {
    const positions = indices(count).filter((vector) => coefficients[vector * rivals + rival] !== 0);
    const cells = positions.map((vector) => vector * rivals + rival);
    return { pair: pairOf(label, rival, classCount), positions, coefficients: take(coefficients, cells) };
  });
  const layer = { weights: vectors, biases: new Float32Array(count) };
  return { layer, machines, lengths: squaredLengths(vectors, count), kernel: new Float64Array(count) };
}

/** Gives the function from points to the pairs' scores, for the kernel exp(-distance²). */
export function radialScorer(groups: readonly SupportGroup[], intercepts: Float32Array) {
  const steps = new Float64Array(farthest * stepsPerUnit + 1).map((_, step) =>
    Math.exp(-step / stepsPerUnit),
  );
  const arranged = groups.map(arrange).filter(({ kernel }) => kernel.length > 0);
  return (points: Matrix, product: DenseProduct): Matrix => {
    const { data, rows, columns } = points;
    const scores = zeroMatrix(rows, intercepts.length);
    const own = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      scores.data.set(intercepts, row * scores.columns);
      for (let at = row * columns; at < (row + 1) * columns; at++) own[row] += data[at] * data[at];
    }
    for (const { layer, machines, lengths, kernel } of arranged) {
      const dots = product(points, layer).data;
      for (let row = 0; row < rows; row++) {
        writeKernel(kernel, dots, row * kernel.length, lengths, own[row], steps);
        for (const { pair, positions, coefficients } of machines) {
          scores.data[row * scores.columns + pair] += weightedSum(kernel, positions, coefficients);
        }
      }
    }
    return scores;
  };
}

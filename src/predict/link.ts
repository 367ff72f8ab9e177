import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { exponential } from "./exponential.js";

/** Scores to probabilities: the logistic function for one column (two classes), else softmax. */
export function toProbabilities(scores: Matrix): Matrix {
  return scores.columns === 1 ? logistic(scores) : softmax(scores);
}

function logistic({ data, rows }: Matrix): Matrix {
  const probabilities = zeroMatrix(rows, 2);
  const output = probabilities.data;
  for (let row = 0; row < rows; row++) {
    const odds = exponential(-Math.abs(data[row]));
    const likelier = +(data[row] >= 0);
    output[2 * row + likelier] = 1 / (1 + odds);
    output[2 * row + 1 - likelier] = odds / (1 + odds);
  }
  return probabilities;
}

function softmax({ data, rows, columns }: Matrix): Matrix {
  const probabilities = zeroMatrix(rows, columns);
  const output = probabilities.data;
  for (let start = 0, end = columns; start < data.length; start = end, end += columns) {
    let largest = data[start];
    let total = 0;
    for (let at = start + 1; at < end; at++) if (data[at] > largest) largest = data[at];
    for (let at = start; at < end; at++) {
      const odds = exponential(data[at] - largest);
      output[at] = odds;
      total += odds;
    }
    for (let at = start; at < end; at++) output[at] /= total;
  }
  return probabilities;
}

/** Scales each row, in place, to sum to 1. */
export function normalizeRows(matrix: Matrix): Matrix {
  const { data, columns } = matrix;
  for (let start = 0; start < data.length; start += columns) {
    let total = 0;
    for (let at = start; at < start + columns; at++) total += data[at];
    for (let at = start; at < start + columns; at++) data[at] /= total;
  }
  return matrix;
}

/** How many scores a model of `classCount` classes computes: two classes need one. */
export function outputCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

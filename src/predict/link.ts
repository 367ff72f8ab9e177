import { type Matrix, zeroMatrix } from "../core/matrix.js";

/** Scores to probabilities: the logistic function for one column (two classes), else softmax. */
export function toProbabilities({ data, rows, columns }: Matrix): Matrix {
  const probabilities = zeroMatrix(rows, Math.max(2, columns));
  const output = probabilities.data;
  for (let row = 0; row < rows; row++) {
    if (columns === 1) {
      const odds = Math.exp(-Math.abs(data[row]));
      const likelier = data[row] >= 0 ? 1 : 0;
      output[2 * row + likelier] = 1 / (1 + odds);
      output[2 * row + 1 - likelier] = odds / (1 + odds);
      continue;
    }
    const end = (row + 1) * columns;
    let largest = -Infinity;
    for (let at = end - columns; at < end; at++) largest = Math.max(largest, data[at]);
    for (let at = end - columns; at < end; at++) output[at] = Math.exp(data[at] - largest);
  }
  return columns === 1 ? probabilities : normalizeRows(probabilities);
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

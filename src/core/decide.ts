import type { Matrix } from "./matrix.js";

/** How probabilities become a class. With nothing set, the likeliest class wins, and the first on a tie. */
export interface DecisionRule {
  readonly positive?: number;
  readonly threshold?: number;
  readonly costs?: readonly (readonly number[])[];
}

/** The position of the predicted class, for each row of probabilities. */
export function decide(
  { data, rows, columns }: Matrix,
  { positive = 1, threshold, costs }: DecisionRule,
): Int32Array {
  const chosen = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    if (threshold !== undefined) {
      chosen[row] = data[start + positive] >= threshold ? positive : 1 - positive;
      continue;
    }
    let bestGain = -Infinity;
    for (let label = 0; label < columns; label++) {
      let gain = costs ? 0 : data[start + label];
      if (costs)
        for (let actual = 0; actual < columns; actual++) gain -= data[start + actual] * costs[actual][label];
      if (gain > bestGain) {
        bestGain = gain;
        chosen[row] = label;
      }
    }
  }
  return chosen;
}

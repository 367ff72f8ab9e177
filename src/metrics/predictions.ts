import { take } from "../core/arrays.js";
import { type DecisionRule, decide } from "../core/decide.js";
import { type Matrix, takeRows } from "../core/matrix.js";

/** Checked rows to score. `positive` (default 1) and `threshold` count only where there are two classes. */
export interface Predictions extends DecisionRule {
  /** Each row's true class, as a column of `probabilities`. A class may have no rows. */
  readonly labels: Int32Array;
  readonly probabilities: Matrix;
  readonly weights?: Float64Array;
  /** Each row's predicted class, where no one rule gives them all. */
  readonly predicted?: Int32Array;
}

export function predictedClasses(predictions: Predictions): Int32Array {
  return predictions.predicted ?? decide(predictions.probabilities, predictions);
}

export function takePredictions(predictions: Predictions, rows: ArrayLike<number>): Predictions {
  const { labels, probabilities, weights, predicted } = predictions;
  return {
    ...predictions,
    labels: take(labels, rows),
    probabilities: takeRows(probabilities, rows),
    weights: weights && take(weights, rows),
    predicted: predicted && take(predicted, rows),
  };
}

/** The classes that a metric averages over: the positive one of two, or else all. */
export function scoredClasses(classCount: number, positive = 1): number[] {
  return classCount === 2 ? [positive] : Array.from({ length: classCount }, (_, label) => label);
}

/** The mean of the scores that are defined, or NaN if none is. */
export function macroAverage(scores: readonly number[]): number {
  let total = 0;
  let count = 0;
  for (const score of scores) {
    if (Number.isNaN(score)) continue;
    total += score;
    count++;
  }
  return total / count;
}

import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { macroAverage, type Predictions, predictedClasses, scoredClasses } from "./predictions.js";

/** The weight of the rows of each actual class (rows) that were given each class (columns). */
export function countConfusion(
  labels: Int32Array,
  predicted: Int32Array,
  classCount: number,
  weights?: Float64Array,
): Matrix {
  const confusion = zeroMatrix(classCount, classCount);
  const { data } = confusion;
  for (let row = 0; row < labels.length; row++) {
    data[labels[row] * classCount + predicted[row]] += weights ? weights[row] : 1;
  }
  return confusion;
}

export function confusionOf(predictions: Predictions): Matrix {
  const { labels, probabilities, weights } = predictions;
  return countConfusion(labels, predictedClasses(predictions), probabilities.columns, weights);
}

/** The weight of one class's rows, of the rows given that class, and of those that are both. */
export function tally({ data, columns }: Matrix, label: number) {
  let actual = 0;
  let predicted = 0;
  for (let other = 0; other < columns; other++) {
    actual += data[label * columns + other];
    predicted += data[other * columns + label];
  }
  return { actual, predicted, correct: data[label * columns + label] };
}

export function accuracyOf({ data, columns }: Matrix): number {
  let correct = 0;
  let total = 0;
  for (let at = 0; at < data.length; at++) total += data[at];
  for (let at = 0; at < data.length; at += columns + 1) correct += data[at];
  return correct / total;
}

export function balancedAccuracyOf(confusion: Matrix): number {
  const recalls: number[] = [];
  for (let label = 0; label < confusion.rows; label++) {
    const { actual, correct } = tally(confusion, label);
    recalls.push(correct / actual);
  }
  return macroAverage(recalls);
}

/** A class that neither occurs nor is predicted stays out of the average. */
export function f1Of(confusion: Matrix, positive?: number): number {
  const scores = scoredClasses(confusion.rows, positive).map((label) => {
    const { actual, predicted, correct } = tally(confusion, label);
    return (2 * correct) / (actual + predicted);
  });
  return macroAverage(scores) || 0;
}

export function mccOf(confusion: Matrix): number {
  let total = 0;
  let agreed = 0;
  let byChance = 0;
  let actualPairs = 0;
  let predictedPairs = 0;
  let predictedTotal = 0;
  // Summing over pairs of classes, not subtracting squares, gives exactly 0 when one side is constant.
  for (let label = 0; label < confusion.rows; label++) {
    const { actual, predicted, correct } = tally(confusion, label);
    actualPairs += 2 * actual * total;
    predictedPairs += 2 * predicted * predictedTotal;
    total += actual;
    predictedTotal += predicted;
    agreed += correct;
    byChance += actual * predicted;
  }
  const spread = Math.sqrt(actualPairs * predictedPairs);
  return spread > 0 ? (agreed * total - byChance) / spread : 0;
}

/** The mean cost of a row, from `costs[actual][predicted]`; NaN without costs. */
export function meanCostOf({ data, columns }: Matrix, costs?: Predictions["costs"]): number {
  if (!costs) return Number.NaN;
  let cost = 0;
  let total = 0;
  for (let at = 0; at < data.length; at++) {
    cost += data[at] * costs[Math.floor(at / columns)][at % columns];
    total += data[at];
  }
  return cost / total;
}

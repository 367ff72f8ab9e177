import { Matrix } from "../../core/matrix.js";
import type { Predictions } from "../../metrics/predictions.js";
import type { Metric } from "../../metrics/table.js";
import { bestThreshold } from "../../metrics/threshold.js";
import type { Dataset } from "../../models/dataset.js";
import type { Fit } from "../../models/family.js";
import { denseProduct } from "../../models/product.js";
import { kindOf } from "../../predict/bodies/index.js";
import type { Groups } from "./group-scores.js";

export function predictValidation(fit: Fit<object>, { features, classes }: Dataset): Matrix {
  if (fit.validationProbabilities) return fit.validationProbabilities();
  const body = fit.body();
  return kindOf(body).predict(body, features, classes.length, denseProduct);
}

/** One weighted row for each class in each leaf. Every metric scores these as it would the rows themselves. */
export function groupedPredictions({ probabilities, totals }: Groups): Predictions {
  const { columns } = totals;
  let rows = 0;
  for (let at = 0; at < totals.data.length; at++) if (totals.data[at] > 0) rows++;
  const labels = new Int32Array(rows);
  const weights = new Float64Array(rows);
  const data = new Float64Array(rows * columns);
  for (let at = 0, row = 0; at < totals.data.length; at++) {
    if (totals.data[at] === 0) continue;
    labels[row] = at % columns;
    weights[row] = totals.data[at];
    const start = at - labels[row];
    for (let label = 0; label < columns; label++)
      data[row * columns + label] = probabilities.data[start + label];
    row++;
  }
  return { labels, weights, probabilities: new Matrix(data, rows, columns) };
}

export function usesThreshold(metric: Metric, classCount: number): boolean {
  return metric.onLabels && classCount === 2;
}

/** A metric on labels is taken at its best threshold, since the final model will have its threshold chosen too. */
export function selectionScore(metric: Metric, predictions: Predictions): number {
  return usesThreshold(metric, predictions.probabilities.columns)
    ? bestThreshold(metric, predictions).score
    : metric.score(predictions);
}

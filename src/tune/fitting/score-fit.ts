import type { Matrix } from "../../core/matrix.js";
import type { Predictions } from "../../metrics/predictions.js";
import type { Metric } from "../../metrics/table.js";
import { bestThreshold } from "../../metrics/threshold.js";
import type { Dataset } from "../../models/dataset.js";
import type { Fit } from "../../models/family.js";
import { denseProduct } from "../../models/product.js";
import { kindOf } from "../../predict/bodies/index.js";

export function predictValidation(fit: Fit<object>, { features, classes }: Dataset): Matrix {
  if (fit.validationProbabilities) return fit.validationProbabilities();
  const body = fit.body();
  return kindOf(body).predict(body, features, classes.length, denseProduct);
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

import type { Label } from "../core/labels.js";
import { toRows } from "../core/matrix.js";
import { accuracyOf, balancedAccuracyOf, f1Of, mccOf } from "./confusion.js";
import { type MetricOptions, readConfusion } from "./inputs.js";

/**
 * The share of rows whose class was predicted.
 *
 * @example
 * accuracy(yTest, model.predict(XTest));
 */
export function accuracy<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): number {
  return accuracyOf(readConfusion(labels, predicted, options).confusion);
}

/**
 * The mean recall of the classes present, so that a rare class counts as much as a common one.
 *
 * @example
 * balancedAccuracy([0, 0, 0, 1], [0, 0, 0, 0]); // 0.5
 */
export function balancedAccuracy<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): number {
  return balancedAccuracyOf(readConfusion(labels, predicted, options).confusion);
}

/**
 * The harmonic mean of the positive class's precision and recall. Over more classes, the mean of each one's.
 *
 * @example
 * f1(yTest, model.predict(XTest), { positive: "rain" });
 */
export function f1<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): number {
  const { confusion, positive } = readConfusion(labels, predicted, options);
  return f1Of(confusion, positive);
}

/**
 * Matthews' correlation between true and predicted classes: 1 is perfect, and 0 is no better than chance.
 *
 * @example
 * mcc(yTest, model.predict(XTest));
 */
export function mcc<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): number {
  return mccOf(readConfusion(labels, predicted, options).confusion);
}

/**
 * The count (or weight) of rows as `matrix[actual][predicted]`, with the classes in ascending order.
 *
 * @example
 * confusionMatrix(["a", "a", "b"], ["a", "b", "b"]); // [[1, 1], [0, 1]]
 */
export function confusionMatrix<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): number[][] {
  return toRows(readConfusion(labels, predicted, options).confusion);
}

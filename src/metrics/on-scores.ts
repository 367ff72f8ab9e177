import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { type MetricOptions, oneSided, readPredictions, readSweep, type ScoresLike } from "./inputs.js";
import type { Predictions } from "./predictions.js";
import { type Metric, metrics } from "./table.js";

function definedScore(metric: Metric, predictions: Predictions): number {
  const score = metric.score(predictions);
  if (Number.isNaN(score)) throw oneSided(metric.title);
  return score;
}

/**
 * The area under the ROC curve: the chance that a positive row outscores a negative one, with ties counted as half.
 * Over more classes, the mean of each class present against the rest. A radix sort makes it linear in the rows.
 *
 * @example
 * auroc(["no", "yes", "yes"], [0.5, 0.9, 0.5]); // 0.75
 * auroc(yTest, model.predictProba(XTest));
 */
export function auroc<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options?: MetricOptions<Class>,
): number {
  return definedScore(metrics.auroc, readPredictions(labels, scores, options));
}

/**
 * The mean precision at each positive row's score, without interpolation. It tells more than AUROC when positives
 * are rare. Over more classes, the mean of each class present against the rest.
 *
 * @example
 * averagePrecision([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]); // 0.833
 */
export function averagePrecision<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options?: MetricOptions<Class>,
): number {
  return definedScore(metrics["average-precision"], readPredictions(labels, scores, options));
}

/**
 * The mean negative logarithm of the probability given to the true class. Lower is better, and only well
 * calibrated probabilities do well.
 *
 * @example
 * logLoss(yTest, model.predictProba(XTest));
 */
export function logLoss<Class extends Label>(
  labels: ArrayLike<Class>,
  probabilities: ScoresLike,
  options?: MetricOptions<Class>,
): number {
  const predictions = readPredictions(labels, probabilities, options);
  const { data, columns } = predictions.probabilities;
  for (let at = 0; at < data.length; at++) {
    if (data[at] >= 0 && data[at] <= 1) continue;
    throw new InputError(
      `Log loss needs probabilities from 0 to 1, but row ${Math.floor(at / columns)} is outside.`,
    );
  }
  return metrics["log-loss"].score(predictions);
}

export interface RocPoint {
  /** Rows that score this or more are called positive. */
  readonly threshold: number;
  readonly falsePositiveRate: number;
  readonly truePositiveRate: number;
}

/**
 * One point for each distinct score, from (0, 0) at a threshold of Infinity to (1, 1).
 *
 * @example
 * rocCurve(yTest, model.predictProba(XTest)).find((point) => point.truePositiveRate >= 0.9).threshold;
 */
export function rocCurve<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options?: MetricOptions<Class>,
): RocPoint[] {
  const swept = readSweep("A ROC curve", labels, scores, options);
  const points = [{ threshold: Infinity, falsePositiveRate: 0, truePositiveRate: 0 }];
  for (let step = 0; step < swept.steps; step++) {
    points.push({
      threshold: swept.thresholds[step],
      falsePositiveRate: swept.falsePositives[step] / swept.negatives,
      truePositiveRate: swept.truePositives[step] / swept.positives,
    });
  }
  return points;
}

export interface PrecisionRecallPoint {
  /** Rows that score this or more are called positive. */
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

/**
 * One point for each distinct score, from the highest down.
 *
 * @example
 * precisionRecallCurve(yTest, model.predictProba(XTest)).findLast((point) => point.precision >= 0.8);
 */
export function precisionRecallCurve<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: ScoresLike,
  options?: MetricOptions<Class>,
): PrecisionRecallPoint[] {
  const swept = readSweep("A precision-recall curve", labels, scores, options);
  return Array.from({ length: swept.steps }, (_, step) => ({
    threshold: swept.thresholds[step],
    precision: swept.truePositives[step] / (swept.truePositives[step] + swept.falsePositives[step]),
    recall: swept.truePositives[step] / swept.positives,
  }));
}

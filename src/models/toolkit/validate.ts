import { deviation, mean, take } from "../../core/arrays.js";
import { InputError } from "../../core/errors.js";
import { encodeLabels, type Label, toWeights } from "../../core/labels.js";
import { type MatrixLike, takeRows, toMatrix, zeroMatrix } from "../../core/matrix.js";
import { aNumber, listOf, oneOf, option, resolveOptions } from "../../core/options.js";
import { randomStream } from "../../core/random.js";
import { stratifiedSplit } from "../../core/stratify.js";
import { type MetricName, metricNamed, metricNames } from "../../metrics/table.js";
import type { FitOptions, Learner } from "../learner.js";
import { checkSameRows, foldOptions, pick, stratifiedKFold } from "./split.js";

export interface ValidationOptions extends FitOptions {
  /** Default 5. */
  readonly folds?: number;
  /** Default "accuracy". Of two classes, the later in order is positive. */
  readonly metric?: MetricName;
  readonly seed?: number;
}

const validationOptions = {
  ...foldOptions,
  metric: option(oneOf(...metricNames), "accuracy", "What to score."),
};

const curveOptions = {
  ...validationOptions,
  sizes: option(listOf(aNumber({ above: 0, max: 1 })), [0.1, 0.25, 0.5, 1], "Shares of the training rows."),
};

/** Fits a learner to some rows, and returns the function that scores it on others. */
function fitter(learner: Learner, X: MatrixLike, y: ArrayLike<Label>, name: MetricName, given: FitOptions) {
  const features = toMatrix(X);
  const { classes, labels } = encodeLabels(y);
  checkSameRows(features, y);
  const weights = toWeights(given.sampleWeight, labels.length);
  const metric = metricNamed(name);
  return (train: ArrayLike<number>) => {
    const sampleWeight = weights && take(weights, train);
    const model = learner.fit(takeRows(features, train), pick(y, train), { sampleWeight });
    // A rare class may be missing from the training rows, and so from the model's columns.
    const columns = model.classes.map((label) => classes.indexOf(label));
    return (rows: ArrayLike<number>) => {
      const probabilities = zeroMatrix(rows.length, classes.length);
      for (const [row, cells] of model.predictProba(takeRows(features, rows)).entries()) {
        for (let at = 0; at < cells.length; at++)
          probabilities.data[row * classes.length + columns[at]] = cells[at];
      }
      const score = metric.score({
        labels: take(labels, rows),
        probabilities,
        weights: weights && take(weights, rows),
      });
      if (!Number.isNaN(score)) return score;
      throw new InputError(`${metric.title} is undefined on a fold that lacks a class. Use fewer folds.`);
    };
  };
}

/**
 * Scores a learner on each stratified fold after fitting it to the others: one fit for each fold. Put scaling in
 * a `pipeline`, so that it too is fitted without the rows that it is scored on.
 *
 * @example
 * crossValidate(pipeline(standardScaler(), mlp()), X, y, { metric: "auroc" }).mean;
 */
export function crossValidate(
  learner: Learner,
  X: MatrixLike,
  y: ArrayLike<Label>,
  { sampleWeight, ...options }: ValidationOptions = {},
): { scores: number[]; mean: number; deviation: number } {
  const { metric, ...folding } = resolveOptions("crossValidate", validationOptions, options);
  const fit = fitter(learner, X, y, metric, { sampleWeight });
  const scores = stratifiedKFold(y, folding).map(({ train, test }) => fit(train)(test));
  return { scores, mean: mean(scores), deviation: deviation(scores) };
}

/** Mean scores over the folds at one size of training set. */
export interface LearningCurvePoint {
  readonly rows: number;
  readonly train: number;
  readonly validation: number;
}

/**
 * Cross-validates on growing, stratified shares of each fold's training rows, to show whether more data would help:
 * one fit for each fold and size. `sizes` defaults to `[0.1, 0.25, 0.5, 1]`.
 *
 * @example
 * console.table(learningCurve(decisionTree({ maxDepth: 4 }), X, y));
 */
export function learningCurve(
  learner: Learner,
  X: MatrixLike,
  y: ArrayLike<Label>,
  { sampleWeight, ...options }: ValidationOptions & { readonly sizes?: readonly number[] } = {},
): LearningCurvePoint[] {
  const { metric, sizes, ...folding } = resolveOptions("learningCurve", curveOptions, options);
  const fit = fitter(learner, X, y, metric, { sampleWeight });
  const { classes, labels } = encodeLabels(y);
  const folds = stratifiedKFold(y, folding);
  return sizes.map((size) => {
    const points = folds.map(({ train, test }, fold) => {
      const random = randomStream(folding.seed, "learning curve", fold);
      const kept = stratifiedSplit(take(labels, train), classes.length, 1 - size, random).train;
      const rows = pick(train, kept);
      const score = fit(rows);
      return { rows: rows.length, train: score(rows), validation: score(test) };
    });
    const meanOf = (key: keyof LearningCurvePoint) => mean(points.map((point) => point[key]));
    return { rows: Math.round(meanOf("rows")), train: meanOf("train"), validation: meanOf("validation") };
  });
}

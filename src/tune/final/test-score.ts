import { sum } from "../../core/arrays.js";
import { decide } from "../../core/decide.js";
import { classTotals } from "../../core/labels.js";
import { Matrix, zeroMatrix } from "../../core/matrix.js";
import { type Interval, scoreInterval } from "../../metrics/interval.js";
import type { Predictions } from "../../metrics/predictions.js";
import { allScores, type Metric, type Scores } from "../../metrics/table.js";
import { denseProduct } from "../../models/product.js";
import { predictProbabilities } from "../../predict/blend.js";
import type { ModelData } from "../../predict/model-file.js";
import type { Problem, Sample } from "../problem/problem.js";

/** Scores on rows that nothing was fitted or chosen on. */
export type TestScores = Scores & {
  /** The run's own metric, its score, and a 95% interval for that. */
  readonly metric: string;
  readonly score: number;
  readonly interval?: Interval;
};

/** Predictions for test rows, and the groups that those rows come in. */
export interface Tested extends Predictions {
  readonly predicted: Int32Array;
  readonly groups?: Int32Array;
}

function decided(
  sample: Sample,
  probabilities: Matrix,
  rule: Pick<ModelData, "positive" | "threshold" | "costs">,
): Tested {
  const { labels, weights, groups } = sample;
  const { positive, costs } = rule;
  return { labels, weights, groups, probabilities, positive, costs, predicted: decide(probabilities, rule) };
}

export function testModel(
  model: ModelData,
  sample: Sample,
  probabilities = predictProbabilities(model, sample.matrix, denseProduct),
): Tested {
  return decided(sample, probabilities, model);
}

/** Gives every row the training rows' class shares, and so the most common class. */
export function testMajority(
  { labels, weights, classes, positive }: Problem,
  sample: Sample,
  costs?: ModelData["costs"],
): Tested {
  const totals = classTotals(labels, classes.length, weights);
  const total = sum(totals);
  const shares = totals.map((each) => each / total);
  const probabilities = zeroMatrix(sample.labels.length, classes.length);
  for (let row = 0; row < probabilities.rows; row++) probabilities.data.set(shares, row * classes.length);
  return { ...decided(sample, probabilities, { positive }), costs };
}

/** The predictions of several outer folds as one. */
export function joinTested(folds: readonly Tested[]): Tested {
  if (folds.length === 1) return folds[0];
  const all = (field: (fold: Tested) => Iterable<number> | undefined) =>
    folds.flatMap((fold) => [...(field(fold) ?? [])]);
  const [first] = folds;
  const labels = Int32Array.from(all((fold) => fold.labels));
  return {
    ...first,
    labels,
    predicted: Int32Array.from(all((fold) => fold.predicted)),
    probabilities: new Matrix(
      all((fold) => fold.probabilities.data),
      labels.length,
      first.probabilities.columns,
    ),
    weights: first.weights && Float64Array.from(all((fold) => fold.weights)),
    groups: first.groups && Int32Array.from(all((fold) => fold.groups)),
  };
}

export function scoreTested(tested: Tested, metric: Metric, seed: number): TestScores {
  const scores = allScores(tested);
  const score = scores[metric.key as keyof Scores] ?? metric.score(tested);
  return {
    ...scores,
    metric: metric.name,
    score,
    interval: scoreInterval(metric, tested, { seed, groups: tested.groups }),
  };
}

import type { DecisionRule } from "../core/decide.js";
import type { Matrix } from "../core/matrix.js";
import { unknownName } from "../core/suggest.js";
import { accuracyOf, balancedAccuracyOf, confusionOf, f1Of, mccOf, meanCostOf } from "./confusion.js";
import { macroAverage, type Predictions, scoredClasses } from "./predictions.js";
import { areaUnderRoc, meanPrecision, type Sweep, sweep } from "./sweep.js";

/** A way to score predictions. A custom metric needs only these fields. */
export interface Metric {
  /** As on the command line. */
  readonly name: string;
  /** Its field in a result's `test`. */
  readonly key: string;
  /** As shown to people. */
  readonly title: string;
  readonly direction: "maximize" | "minimize";
  /** Whether it scores predicted classes, and so depends on the threshold. */
  readonly onLabels: boolean;
  /** The lowest and highest score that there can be. */
  readonly range?: readonly [number, number];
  /** NaN where the rows leave it undefined, as AUROC is on rows of one class. */
  score(predictions: Predictions): number;
  /** The same score from a confusion matrix, which lets one sweep try every threshold. */
  fromConfusion?(confusion: Matrix, rule: DecisionRule): number;
}

const share = { direction: "maximize", range: [0, 1] } as const;

function onRanks(area: (sweep: Sweep) => number) {
  const score = (predictions: Predictions) => {
    const classes = scoredClasses(predictions.probabilities.columns, predictions.positive);
    return macroAverage(classes.map((label) => area(sweep(predictions, label))));
  };
  return { ...share, onLabels: false, score };
}

function onLabels(fromConfusion: (confusion: Matrix, rule: DecisionRule) => number) {
  const score = (predictions: Predictions) => fromConfusion(confusionOf(predictions), predictions);
  return { ...share, onLabels: true, score, fromConfusion };
}

/** Probabilities are kept off 0 and 1 as in scikit-learn, so that one confident mistake costs 36, not infinity. */
function meanLogLoss({ labels, probabilities: { data, columns }, weights }: Predictions): number {
  let loss = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    const probability = Math.min(1 - Number.EPSILON, data[row * columns + labels[row]]);
    loss -= weight * Math.log(Math.max(Number.EPSILON, probability));
    total += weight;
  }
  return loss / total;
}

/** The built-in metrics by name. `cost` needs the predictions' `costs`. */
export const metrics = {
  auroc: { name: "auroc", key: "auroc", title: "AUROC", ...onRanks(areaUnderRoc) },
  "log-loss": {
    name: "log-loss",
    key: "logLoss",
    title: "Log loss",
    direction: "minimize",
    range: [0, Infinity],
    onLabels: false,
    score: meanLogLoss,
  },
  accuracy: { name: "accuracy", key: "accuracy", title: "Accuracy", ...onLabels(accuracyOf) },
  "balanced-accuracy": {
    name: "balanced-accuracy",
    key: "balancedAccuracy",
    title: "Balanced accuracy",
    ...onLabels(balancedAccuracyOf),
  },
  f1: {
    name: "f1",
    key: "f1",
    title: "F1",
    ...onLabels((confusion, rule) => f1Of(confusion, rule.positive)),
  },
  "average-precision": {
    name: "average-precision",
    key: "averagePrecision",
    title: "Average precision",
    ...onRanks(meanPrecision),
  },
  mcc: { name: "mcc", key: "mcc", title: "MCC", ...onLabels(mccOf), range: [-1, 1] },
  cost: {
    name: "cost",
    key: "cost",
    title: "Cost per row",
    ...onLabels((confusion, rule) => meanCostOf(confusion, rule.costs)),
    direction: "minimize",
    range: undefined,
  },
} as const satisfies Record<string, Metric>;

/** The metrics that need nothing but labels and probabilities. */
export type MetricName = Exclude<keyof typeof metrics, "cost">;

export const metricNames = Object.keys(metrics).filter((name) => name !== "cost") as MetricName[];

export function metricNamed(name: string): Metric {
  if (!metricNames.includes(name as MetricName)) throw unknownName("metric", name, metricNames);
  return metrics[name as MetricName];
}

/** Every built-in metric on one set of rows. One that the rows leave undefined is NaN, or null in JSON. */
export type Scores = { readonly rows: number; readonly cost?: number } & {
  readonly [Name in MetricName as (typeof metrics)[Name]["key"]]: number;
};

export function allScores(predictions: Predictions): Scores {
  const confusion = confusionOf(predictions);
  const chosen: Metric[] = [...metricNames.map(metricNamed), ...(predictions.costs ? [metrics.cost] : [])];
  const scores = chosen.map((metric) => [
    metric.key,
    metric.fromConfusion?.(confusion, predictions) ?? metric.score(predictions),
  ]);
  return { rows: predictions.labels.length, ...Object.fromEntries(scores) };
}

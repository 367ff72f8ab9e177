import * as v from "valibot";
import { decide } from "../core/decide.js";
import { InputError, show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { toRows } from "../core/matrix.js";
import { aBoolean, aString, checked, oneOf, option, resolveOptions, rule } from "../core/options.js";
import type { Predictions } from "../metrics/predictions.js";
import { type Metric, type MetricName, metricNamed, metrics } from "../metrics/table.js";
import { findClass } from "../table/target.js";

/** `probabilities` has one row for each label, in the order of `classes`. */
export type ScoreFunction = (
  labels: Label[],
  probabilities: number[][],
  more: { predicted: Label[]; classes: readonly Label[]; weights?: Float64Array },
) => number;

export interface CustomMetric {
  readonly score: ScoreFunction;
  readonly name?: string;
  /** By default "maximize". */
  readonly direction?: "maximize" | "minimize";
  /** Whether it scores `predicted`, so that the threshold should be chosen for it. */
  readonly onLabels?: boolean;
}

/** `costs[actual][predicted]`, by label. A pair that is left out costs nothing. */
export interface CostMetric {
  readonly costs: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

/** A metric's name, a cost matrix, or your own function (higher is better) with or without its details. */
export type MetricOption = MetricName | CostMetric | CustomMetric | ScoreFunction;

/** What a run tries to do well. */
export interface Objective {
  readonly metric: Metric;
  readonly costs?: readonly (readonly number[])[];
  /** A user's function, which workers cannot run. */
  readonly isCustom: boolean;
}

const costTable = rule(
  'costs by actual and then predicted label, such as { "Yes": { "No": 200 }, "No": { "Yes": 20 } }',
  v.record(v.string(), v.record(v.string(), v.pipe(v.number(), v.finite()))),
);

function costMatrix(given: unknown, classes: readonly Label[]): number[][] {
  const costs = classes.map(() => classes.map(() => 0));
  for (const [actual, row] of Object.entries(checked("costs", given, costTable))) {
    for (const [predicted, cost] of Object.entries(row)) {
      costs[findClass(classes, actual)][findClass(classes, predicted)] = cost;
    }
  }
  if (costs.flat().every((cost) => cost === 0))
    throw new InputError("Every cost is 0. Give a mistake a cost.");
  return costs;
}

const customOptions = {
  score: option(rule("a function", v.optional(v.function())), undefined, "The metric."),
  name: option(aString(), "custom", "What to call it."),
  direction: option(oneOf("maximize", "minimize"), "maximize", "Which way is better."),
  onLabels: option(aBoolean(), false, "Whether it depends on the threshold."),
};

function customMetric(given: CustomMetric, classes: readonly Label[]): Metric {
  const { name, direction, onLabels } = resolveOptions("metric", customOptions, given);
  if (!given.score) throw new InputError("A metric given as an object needs costs, or a score function.");
  const named = (codes: Int32Array) => Array.from(codes, (code) => classes[code]);
  const score = (predictions: Predictions) => {
    const { labels, probabilities, weights } = predictions;
    const predicted = named(predictions.predicted ?? decide(probabilities, predictions));
    const value = given.score(named(labels), toRows(probabilities), { predicted, classes, weights });
    if (typeof value === "number") return value;
    throw new InputError(`The metric must return a number, but returned ${show(value)}.`);
  };
  return { name, key: "custom", title: name, direction, onLabels, score };
}

export function toObjective(given: MetricOption | undefined, classes: readonly Label[]): Objective {
  const chosen = given ?? (classes.length === 2 ? "auroc" : "log-loss");
  if (typeof chosen === "string") return { metric: metricNamed(chosen), isCustom: false };
  if ("costs" in chosen)
    return { metric: metrics.cost, costs: costMatrix(chosen.costs, classes), isCustom: false };
  return {
    metric: customMetric(typeof chosen === "function" ? { score: chosen } : chosen, classes),
    isCustom: true,
  };
}

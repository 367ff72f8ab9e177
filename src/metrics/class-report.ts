import { sum } from "../core/arrays.js";
import type { Label } from "../core/labels.js";
import type { Matrix } from "../core/matrix.js";
import { accuracyOf, tally } from "./confusion.js";
import { type MetricOptions, readConfusion } from "./inputs.js";

export interface ClassScores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** The number of true rows, or their weight. */
  readonly support: number;
}

export interface ClassificationReport<Class extends Label = Label> {
  /** The classes that occur or are predicted. A share of no rows counts as 0. */
  readonly classes: readonly (ClassScores & { readonly label: Class })[];
  readonly accuracy: number;
  readonly macroAverage: ClassScores;
  readonly weightedAverage: ClassScores;
  /** The report as an aligned table. */
  toString(): string;
}

function average(classes: readonly ClassScores[], weightOf: (scores: ClassScores) => number): ClassScores {
  const mean = (key: keyof ClassScores) =>
    sum(classes.map((scores) => scores[key] * weightOf(scores))) / sum(classes.map(weightOf));
  const support = sum(classes.map((scores) => scores.support));
  return { precision: mean("precision"), recall: mean("recall"), f1: mean("f1"), support };
}

function toText({ classes, accuracy, macroAverage, weightedAverage }: ClassificationReport): string {
  const width = Math.max("weighted average".length, ...classes.map(({ label }) => String(label).length));
  const line = (name: Label, cells: string[]) =>
    String(name).padStart(width) + cells.map((cell) => cell.padStart(11)).join("");
  const scoreLine = (name: Label, { precision, recall, f1, support }: Partial<ClassScores>) =>
    line(name, [
      ...[precision, recall, f1].map((score) => score?.toFixed(3) ?? ""),
      `${Number(support?.toFixed(2))}`,
    ]);
  return [
    line("", ["precision", "recall", "f1", "support"]),
    ...classes.map((scores) => scoreLine(scores.label, scores)),
    "",
    scoreLine("accuracy", { f1: accuracy, support: macroAverage.support }),
    scoreLine("macro average", macroAverage),
    scoreLine("weighted average", weightedAverage),
  ].join("\n");
}

export function classReportOf<Class extends Label>(
  confusion: Matrix,
  labels: readonly Class[],
): ClassificationReport<Class> {
  const classes = labels.flatMap((label, position) => {
    const { actual, predicted, correct } = tally(confusion, position);
    if (actual + predicted === 0) return [];
    const f1 = (2 * correct) / (actual + predicted);
    return { label, precision: correct / predicted || 0, recall: correct / actual || 0, f1, support: actual };
  });
  const report = {
    classes,
    accuracy: accuracyOf(confusion),
    macroAverage: average(classes, () => 1),
    weightedAverage: average(classes, (scores) => scores.support),
  };
  return Object.defineProperty(report, "toString", { value: () => toText(report) });
}

/**
 * Precision, recall, F1 and support for each class, with accuracy and the macro and weighted averages.
 *
 * @example
 * const report = classificationReport(yTest, model.predict(XTest));
 * report.macroAverage.f1;
 * console.log(String(report));
 */
export function classificationReport<Class extends Label>(
  labels: ArrayLike<Class>,
  predicted: ArrayLike<Class>,
  options?: MetricOptions<Class>,
): ClassificationReport<Class> {
  const { confusion, classes } = readConfusion(labels, predicted, options);
  return classReportOf(confusion, classes);
}

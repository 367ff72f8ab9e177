import { InputError, show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { aBoolean, aString, type Declaration, option, resolveOptions } from "../core/options.js";
import { type MetricOptions, readSweep, type ScoresLike } from "../metrics/inputs.js";
import { areaUnderRoc } from "../metrics/sweep.js";
import { type Point, rocPoints } from "./curves.js";
import type { GenerationScores, LossCurves } from "./data.js";
import { formatScore } from "./format.js";
import { evolutionChart, lossChart, rocChart } from "./plots/charts.js";
import type { LineChart } from "./plots/lines.js";
import { loadPlotter } from "./plots/load.js";

export interface PlotOptions {
  readonly title?: string;
  readonly xLabel?: string;
  readonly yLabel?: string;
}

export interface LinePlotOptions extends PlotOptions {
  /** Values of 0 or less are left out of a logarithmic axis. */
  readonly logX?: boolean;
  readonly logY?: boolean;
}

export const plotOptions: Declaration<PlotOptions> = {
  title: option<string | undefined>(aString(), undefined, "The heading."),
  xLabel: option<string | undefined>(aString(), undefined, "The name of the horizontal axis."),
  yLabel: option<string | undefined>(aString(), undefined, "The name of the vertical axis."),
};

const lineOptions = {
  ...plotOptions,
  logX: option(aBoolean(), false, "Whether the horizontal axis is logarithmic."),
  logY: option(aBoolean(), false, "Whether the vertical axis is logarithmic."),
};

async function render(owner: string, chart: LineChart, options?: LinePlotOptions): Promise<string> {
  const { title, xLabel, yLabel, logX, logY } = resolveOptions<LinePlotOptions>(owner, lineOptions, options);
  if (
    !chart.series.some(({ points, look }) => !look && points.some((point) => point.every(Number.isFinite)))
  ) {
    throw new InputError(`${owner} was given no numbers to draw.`);
  }
  const x = { ...chart.x, label: xLabel ?? chart.x?.label, log: logX };
  const y = { ...chart.y, label: yLabel ?? chart.y?.label, log: logY };
  return (await loadPlotter({ standalone: true })).lines({ ...chart, title, x, y }).text;
}

function checkList(name: string, list: unknown): void {
  if (Array.isArray(list) || ArrayBuffer.isView(list)) return;
  throw new InputError(`${name} must be an array, but is ${show(list)}.`);
}

/**
 * Named lines as a standalone SVG. A line is `[x, y]` pairs, or values at 0, 1, 2 and so on. Like every plot
 * function it is async, because the drawing code is loaded on first use.
 *
 * @example
 * await writeFile("profit.svg", await plotLines({ evolved: [0, 2, 5], "buy and hold": [0, 1, 1] }, { xLabel: "Day" }));
 */
export async function plotLines(
  lines: Readonly<Record<string, ArrayLike<number | readonly number[]>>>,
  options?: LinePlotOptions,
): Promise<string> {
  const series = Object.entries(lines ?? {}).map(([name, values]) => {
    checkList(`The line ${show(name)}`, values);
    const points = Array.from(
      values,
      (value, at): Point => (Array.isArray(value) ? [value[0], value[1]] : [at, value as number]),
    );
    return { name, points };
  });
  return render("plotLines", { series }, options);
}

/**
 * A network's training loss by epoch, with its validation score if it stopped early, as SVG.
 *
 * @example
 * await plotLoss(mlp({ earlyStopping: true }).fit(X, y));
 */
export async function plotLoss(model: LossCurves, options?: LinePlotOptions): Promise<string> {
  checkList("The model's lossCurve", model?.lossCurve);
  return render("plotLoss", lossChart(model), options);
}

/**
 * The minimum, mean and maximum fitness of each generation, as SVG.
 *
 * @example
 * await plotEvolution((await evolve({ space, fitness })).logbook, { yLabel: "AUROC" });
 */
export async function plotEvolution(
  logbook: readonly GenerationScores[],
  options?: LinePlotOptions,
): Promise<string> {
  checkList("The logbook", logbook);
  return render("plotEvolution", evolutionChart(logbook, "Fitness"), options);
}

/**
 * Training and validation scores by the number of training rows, as SVG.
 *
 * @example
 * await plotLearningCurve(learningCurve(mlp(), X, y), { yLabel: "Accuracy" });
 */
export async function plotLearningCurve(
  curve: readonly { readonly rows: number; readonly train: number; readonly validation: number }[],
  options?: LinePlotOptions,
): Promise<string> {
  checkList("The learning curve", curve);
  const series = [
    { name: "Training", points: curve.map(({ rows, train }): Point => [rows, train]) },
    { name: "Validation", points: curve.map(({ rows, validation }): Point => [rows, validation]) },
  ];
  return render(
    "plotLearningCurve",
    { x: { label: "Training rows" }, y: { label: "Score" }, series },
    options,
  );
}

/**
 * The ROC curves of named models on the same rows of two classes, with each one's AUROC in the legend, as SVG.
 *
 * @example
 * await plotRoc(yTest, { tree: tree.predictProba(XTest), forest: forest.predictProba(XTest) });
 */
export async function plotRoc<Class extends Label>(
  labels: ArrayLike<Class>,
  scores: Readonly<Record<string, ScoresLike>>,
  { positive, sampleWeight, classes, ...options }: PlotOptions & MetricOptions<Class> = {},
): Promise<string> {
  if (typeof scores !== "object" || scores === null || Array.isArray(scores) || ArrayBuffer.isView(scores)) {
    throw new InputError(
      "plotRoc takes scores by the model's name, as in plotRoc(labels, { tree: scores }).",
    );
  }
  const series = Object.entries(scores).map(([name, given]) => {
    const swept = readSweep("A ROC curve", labels, given, { positive, sampleWeight, classes });
    return { name: `${name} (AUROC ${formatScore(areaUnderRoc(swept))})`, points: rocPoints(swept) };
  });
  return render("plotRoc", rocChart(series), options);
}

import type { Point } from "../curves.js";
import type { GenerationScores, LossCurves, MetricFacts } from "../data.js";
import type { LineChart, Series } from "./lines.js";

export const axisLabel = ({ title, direction }: MetricFacts) =>
  `${title} (${direction === "maximize" ? "higher" : "lower"} is better)`;

export const diagonal = (name: string): Series => ({
  name,
  look: "guide",
  points: [
    [0, 0],
    [1, 1],
  ],
});

export function rocChart(series: readonly Series[]): LineChart {
  return {
    x: { label: "False positive rate", share: true },
    y: { label: "True positive rate", share: true },
    series: [...series, diagonal("Chance")],
  };
}

export function evolutionChart(logbook: readonly GenerationScores[], label: string): LineChart {
  const names = { max: "Maximum", mean: "Mean", min: "Minimum" };
  const series = (["max", "mean", "min"] as const).map((key) => ({
    name: names[key],
    points: logbook.map((line): Point => [line.generation, line[key]]),
  }));
  return { x: { label: "Generation" }, y: { label }, series };
}

export function lossChart({ lossCurve, validationScores }: LossCurves): LineChart {
  const byEpoch = (name: string, values: readonly number[]) => ({
    name,
    points: Array.from(values, (value, index): Point => [index + 1, value]),
  });
  const scores = validationScores ?? [];
  // Early stopping on the loss records its negative, so that higher is always better.
  const validation = scores.some((score) => score < 0)
    ? byEpoch(
        "Validation loss",
        scores.map((score) => -score),
      )
    : byEpoch("Validation score", scores);
  return {
    x: { label: "Epoch" },
    series: [byEpoch("Training loss", lossCurve), ...(scores.length > 0 ? [validation] : [])],
  };
}

import { counted } from "../core/wording.js";
import { metricNamed } from "../metrics/table.js";
import type { Point } from "../report/curves.js";
import { formatScore } from "../report/format.js";
import { figure, note, sideBySide } from "../report/html.js";
import { axisLabel, evolutionChart } from "../report/plots/charts.js";
import type { Plotter } from "../report/plots/plotter.js";
import type { Progress } from "../tune/trial.js";
import { element, fill } from "./dom.js";

/** Draws the search so far: every candidate, and each generation's range. */
export function showEvolution(
  plot: Plotter,
  { share, metric: name, best, history, logbook }: Progress,
): void {
  element<HTMLProgressElement>("progress").value = share;
  if (!best) return;
  const metric = metricNamed(name);
  const families = [...new Set(history.map(({ family }) => family))].map((family) => ({
    name: family,
    look: "scatter" as const,
    points: history
      .filter((trial) => trial.family === family)
      .map(({ trial, score = Number.NaN }): Point => [trial + 1, score]),
  }));
  fill(
    "evolution",
    sideBySide(
      figure(
        counted(history.length, "candidate"),
        `The best is ${best.family}, at ${formatScore(best.score)}. Hopeless ones are dropped early and have no dot.`,
        plot.lines({ x: { label: "Candidate" }, y: { label: metric.title }, series: families }),
      ),
      figure(
        counted(logbook.length, "generation"),
        `${axisLabel(metric)} across the population. The better candidates breed the next ones.`,
        plot.lines(evolutionChart(logbook, metric.title)),
      ),
    ),
    note(
      "These are selection scores, which flatter the winner. The model's own score comes from rows that are set aside.",
    ),
  );
}

import type { Context } from "../context.js";
import type { Point } from "../curves.js";
import type { SearchResults } from "../data.js";
import { formatNumber, formatPercent, formatScore, formatSetting } from "../format.js";
import { bar, type Content, figure, html, note, section, sideBySide, table } from "../html.js";
import { settingInfluences } from "../influence.js";
import { axisLabel, evolutionChart } from "../plots/charts.js";
import type { Plotter } from "../plots/plotter.js";

const mostSettings = 8;
const leastInfluence = 0.05;

function leaderboard({ leaderboard, trials, metric, score }: SearchResults): Content {
  const sign = metric.direction === "maximize" ? -1 : 1;
  const place = ({ tunedScore }: (typeof leaderboard)[number]) =>
    Number.isFinite(tunedScore) ? sign * Number(tunedScore) : Number.MAX_VALUE;
  const rows = leaderboard
    .toSorted((first, second) => place(first) - place(second))
    .map(({ family, defaultScore, tunedScore }) => [
      family,
      formatNumber(trials.filter((trial) => trial.family === family).length),
      formatScore(defaultScore),
      formatScore(tunedScore),
    ]);
  return figure(
    "Default against tuned",
    `${axisLabel(metric)} with each family's default settings, and with the best found. A dash was not scored in full.`,
    table(["Family", "Tried", "Default", "Tuned"], [["Saved model", "", "", formatScore(score)], ...rows], {
      markedRow: 0,
    }),
  );
}

function influences({ trials, metric }: SearchResults): Content {
  const rows = settingInfluences(trials, metric)
    .filter(({ share }) => share >= leastInfluence)
    .slice(0, mostSettings)
    .map(({ family, setting, share, best }) => [
      html`${setting} <span class="note">in ${family}</span>`,
      html`<span class="whole">${bar(share)}${formatPercent(share)}</span>`,
      formatSetting(best),
    ]);
  return (
    rows.length > 0 &&
    figure(
      "Which settings mattered",
      "How much of the ranking of a family's candidates each setting explains alone. A rough guide: settings evolve together.",
      table(["Setting", "Explains", "Best value"], rows, { wordsFrom: 1 }),
    )
  );
}

function paretoFront({ paretoFront, metric }: SearchResults, plot: Plotter): Content {
  if (!paretoFront?.length) return undefined;
  const front = paretoFront.toSorted((first, second) => first.size - second.size);
  const pointsOf = (members: typeof front) =>
    members.map(({ size, score }): Point => [Math.max(1, size), score]);
  const families = [...new Set(front.map(({ family }) => family))].map((name) => ({
    name,
    look: "scatter" as const,
    points: pointsOf(front.filter(({ family }) => family === name)),
  }));
  return figure(
    "Score against size",
    "The Pareto front: no candidate was both smaller and better than one of these.",
    plot.lines({
      x: { label: "Nodes or weights", log: true },
      y: { label: metric.title },
      series: [{ look: "guide", curve: "step-after", points: pointsOf(front) }, ...families],
    }),
  );
}

export function searchSection({ search, plot }: Context): Content {
  if (!search) return undefined;
  const { logbook, metric, validation } = search;
  const evolution =
    logbook.some(({ mean }) => Number.isFinite(mean)) &&
    figure(
      "Evolution",
      `${axisLabel(metric)} of each generation's candidates.`,
      plot.lines(evolutionChart(logbook, metric.title)),
    );
  return section(
    "How the model was found",
    note(
      `These are selection scores, by ${validation}. The search chose on them, so they flatter the winner.`,
    ),
    sideBySide(evolution, leaderboard(search), influences(search), paretoFront(search, plot)),
  );
}

import { mean, sum } from "../core/arrays.js";
import type { MetricFacts, ReportTrial } from "./data.js";
import { formatSetting } from "./format.js";

/** How much of the order of one family's candidates a setting explains alone, from 0 to 1. */
export interface Influence {
  readonly family: string;
  readonly setting: string;
  readonly share: number;
  /** Its value in the family's best candidate. */
  readonly best: unknown;
}

const fewestTrials = 12;

/** For each value, the share of the values below it, with ties counted as half. */
function percentiles(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const percentile = new Map<number, number>();
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (sorted[end] === sorted[start]) end++;
    percentile.set(sorted[start], (start + end) / 2 / sorted.length);
  }
  return values.map((value) => percentile.get(value) as number);
}

/** Puts numbers in a few equally full bins, whatever their scale. Any other value is its own bin. */
function binned(values: readonly unknown[]): (number | string)[] {
  const numbers = values.map((value) => (value as { fraction?: number } | undefined)?.fraction ?? value);
  const bins = Math.min(8, Math.floor(Math.sqrt(values.length)));
  const places = percentiles(numbers.filter((value) => typeof value === "number"));
  let next = 0;
  return numbers.map((value) =>
    typeof value === "number" ? Math.floor(bins * places[next++]) : formatSetting(value),
  );
}

/** Epsilon squared: the share of the variance that lies between bins, less what chance would put there. */
function explainedShare(ranks: readonly number[], bins: readonly (number | string)[]): number {
  const groups = Map.groupBy(ranks, (_, index) => bins[index]);
  const scatter = (values: readonly number[]) => {
    const centre = mean(values);
    return sum(values.map((value) => (value - centre) ** 2));
  };
  const within = sum([...groups.values()].map(scatter)) / (ranks.length - groups.size);
  return groups.size > ranks.length / 2 ? 0 : 1 - within / (scatter(ranks) / (ranks.length - 1)) || 0;
}

function familyInfluences(family: string, trials: readonly ReportTrial[], sign: number): Influence[] {
  // A pruned candidate was stopped for being hopeless, so it ranks last, whatever its partial score.
  const ranks = percentiles(
    trials.map(({ status, score }) => (status === "complete" ? sign * Number(score) : -Infinity)),
  );
  const best = trials[ranks.reduce((leader, rank, index) => (rank > ranks[leader] ? index : leader), 0)];
  const settings = new Set(trials.flatMap(({ params }) => Object.keys(params)));
  return [...settings].map((setting) => ({
    family,
    setting,
    share: explainedShare(ranks, binned(trials.map(({ params }) => params[setting]))),
    best: best.params[setting],
  }));
}

/** The settings of every family that was tried often enough to tell, the most telling first. */
export function settingInfluences(trials: readonly ReportTrial[], { direction }: MetricFacts): Influence[] {
  const ranked = trials.filter(({ status, score }) => status === "pruned" || Number.isFinite(score));
  return [...new Set(ranked.map(({ family }) => family))]
    .flatMap((family) => {
      const own = ranked.filter((trial) => trial.family === family);
      return own.length < fewestTrials
        ? []
        : familyInfluences(family, own, direction === "maximize" ? 1 : -1);
    })
    .sort((first, second) => second.share - first.share);
}

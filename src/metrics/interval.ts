import { deviation, indices } from "../core/arrays.js";
import { classTotals } from "../core/labels.js";
import { type Random, randomStream } from "../core/random.js";
import { type Predictions, predictedClasses, takePredictions } from "./predictions.js";
import type { Metric } from "./table.js";

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** What is drawn whole: single rows, or groups of them. */
interface Units {
  readonly count: number;
  draw(size: number, random: Random): ArrayLike<number>;
}

function rowUnits(count: number): Units {
  return {
    count,
    draw(size, random) {
      const rows = new Int32Array(size);
      for (let index = 0; index < size; index++) rows[index] = random.below(count);
      return rows;
    },
  };
}

function groupUnits(groups: ArrayLike<number>): Units {
  const members = [...Map.groupBy(indices(groups.length), (row) => groups[row]).values()];
  return {
    count: members.length,
    draw(size, random) {
      const rows: number[] = [];
      for (let index = 0; index < size; index++) {
        for (const row of members[random.below(members.length)]) rows.push(row);
      }
      return rows;
    },
  };
}

function rarestClass({ labels, probabilities }: Predictions): number {
  return Math.min(...classTotals(labels, probabilities.columns).filter((total) => total > 0));
}

/** The share of the rows that a resample needs, to hold dozens of mistakes and of every class. */
function resampledShare(predictions: Predictions): number {
  const { labels, probabilities } = predictions;
  const predicted = predictedClasses(predictions);
  let mistakes = 0;
  for (let row = 0; row < labels.length; row++) if (predicted[row] !== labels[row]) mistakes++;
  const wanted = Math.max(2000 / labels.length, 50 / Math.min(mistakes, rarestClass(predictions)));
  return Math.min(1, wanted, 500_000 / probabilities.data.length);
}

function standardError(metric: Metric, predictions: Predictions, units: Units, random: Random): number {
  const size = Math.min(units.count, Math.max(30, Math.ceil(units.count * resampledShare(predictions))));
  const cells = (predictions.probabilities.data.length * size) / units.count;
  const resamples = Math.max(40, Math.min(200, Math.round(2_000_000 / cells)));
  const scores = Array.from({ length: resamples }, () =>
    metric.score(takePredictions(predictions, units.draw(size, random))),
  );
  return deviation(scores.filter(Number.isFinite)) * Math.sqrt(size / (units.count - 1));
}

/** A dear mistake may be too rare to occur in the rows at all, so the error allows for half of one more. */
function unseenMistake({ key }: Metric, { costs, labels }: Predictions): number {
  if (key !== "cost" || !costs) return 0;
  return Math.max(...costs.map((row) => Math.max(...row) - Math.min(...row))) / (Math.SQRT2 * labels.length);
}

/** The 97.5% point of Student's t, to within 3% from two degrees of freedom up. */
function tQuantile(freedom: number): number {
  return 1.96 + 2.37 / freedom + 2.82 / freedom ** 2 + 4.5 / freedom ** 3;
}

/** Wilson's interval for a share of `trials`: it leans away from 0 and 1, and has a width even there. */
function wilson(share: number, trials: number, quantile: number): number[] {
  const pull = quantile ** 2 / trials;
  const margin = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return [-margin, margin].map((side) => Math.min(1, Math.max(0, (share + pull / 2 + side) / (1 + pull))));
}

/**
 * A 95% interval for a score, from a bootstrap's standard error. On many rows each resample is a fraction of them
 * and the error is scaled to match, so the cost hardly grows. Undefined where the score is, or for a single group.
 */
export function scoreInterval(
  metric: Metric,
  predictions: Predictions,
  { seed = 0, groups }: { readonly seed?: number; readonly groups?: ArrayLike<number> } = {},
): Interval | undefined {
  const score = metric.score(predictions);
  const units = groups ? groupUnits(groups) : rowUnits(predictions.labels.length);
  if (units.count < 2 || !Number.isFinite(score)) return undefined;
  const random = randomStream(seed, "interval");
  const error = Math.hypot(
    standardError(metric, predictions, units, random),
    unseenMistake(metric, predictions),
  );
  if (Number.isNaN(error)) return undefined;
  const quantile = tQuantile(units.count - 1);
  const [lowest, highest] = metric.range ?? [-Infinity, Infinity];
  const span = highest - lowest;
  if (span === Infinity) {
    // A loss is skewed upwards, so its interval is even on a logarithmic scale.
    const factor = Math.exp((quantile * error) / score);
    if (lowest === 0 && score > 0) return { low: score / factor, high: score * factor };
    return { low: score - quantile * error, high: score + quantile * error };
  }
  const share = Math.min(1, (score - lowest) / span);
  const spread = share * (1 - share);
  // Resamples of a perfect score never vary; its doubt then comes from how few rows stand behind it.
  const rowsBehind = metric.key === "accuracy" ? predictions.labels.length : rarestClass(predictions);
  const trials =
    error > 1e-12 && spread > 0 ? spread / (error / span) ** 2 : Math.min(units.count, rowsBehind);
  const [low, high] = wilson(share, trials, quantile).map((end) => lowest + span * end);
  return { low: Math.min(low, score), high: Math.max(high, score) };
}

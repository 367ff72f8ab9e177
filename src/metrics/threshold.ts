import { zeroMatrix } from "../core/matrix.js";
import type { Predictions } from "./predictions.js";
import { sweep } from "./sweep.js";
import type { Metric } from "./table.js";

/** A metric that has no `fromConfusion` is scored in full for each threshold, so only this many are tried. */
const mostFullScorings = 100;

/** A threshold that `above` reaches and `below` does not: 0.5 if that is one, and else halfway. */
function between(above: number, below: number): number {
  if (above >= 0.5 && below < 0.5) return 0.5;
  const middle = (above + below) / 2;
  return middle > below ? middle : above;
}

/** Every distinct way to cut the rows, from flagging none to flagging all. */
function cuts(predictions: Predictions, positive: number) {
  const { steps, thresholds, truePositives, falsePositives, positives, negatives } = sweep(
    predictions,
    positive,
  );
  const confusion = zeroMatrix(2, 2);
  return {
    first: thresholds[0] < 1 ? 0 : 1,
    last: steps,
    thresholdAt: (cut: number) =>
      between(cut > 0 ? thresholds[cut - 1] : 1, cut < steps ? thresholds[cut] : -thresholds[cut - 1]),
    confusionAt(cut: number) {
      const hits = cut > 0 ? truePositives[cut - 1] : 0;
      const alarms = cut > 0 ? falsePositives[cut - 1] : 0;
      confusion.data[3 * positive] = hits;
      confusion.data[1 + positive] = positives - hits;
      confusion.data[2 - positive] = alarms;
      confusion.data[3 - 3 * positive] = negatives - alarms;
      return confusion;
    },
  };
}

/** The threshold that scores best on two classes, and of equally good ones the nearest to 0.5. */
export function bestThreshold(
  metric: Metric,
  predictions: Predictions,
): { threshold: number; score: number } {
  const { first, last, thresholdAt, confusionAt } = cuts(predictions, predictions.positive ?? 1);
  const sign = metric.direction === "maximize" ? 1 : -1;
  let best = { threshold: 0.5, score: Number.NaN };
  const consider = (threshold: number, score: number) => {
    const isNearer = Math.abs(threshold - 0.5) < Math.abs(best.threshold - 0.5);
    if (Number.isNaN(best.score) || sign * score > sign * best.score || (score === best.score && isNearer)) {
      best = { threshold, score };
    }
  };
  if (metric.fromConfusion) {
    for (let cut = first; cut <= last; cut++) {
      consider(thresholdAt(cut), metric.fromConfusion(confusionAt(cut), predictions));
    }
    return best;
  }
  const count = Math.min(mostFullScorings, last - first + 1);
  const cutAt = (index: number) => first + Math.round((index * (last - first)) / Math.max(1, count - 1));
  for (const threshold of [0.5, ...Array.from({ length: count }, (_, index) => thresholdAt(cutAt(index)))]) {
    consider(threshold, metric.score({ ...predictions, threshold, predicted: undefined }));
  }
  return best;
}

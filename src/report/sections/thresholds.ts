import { type Sweep, sweep } from "../../metrics/sweep.js";
import type { Context, Tested } from "../context.js";
import { flaggedAt, type Point } from "../curves.js";
import { formatNumber, formatPercent, quoted } from "../format.js";
import { type Content, figure, section, sideBySide, table } from "../html.js";

/** The threshold that the model's rule amounts to: under costs, where both answers cost the same. */
function thresholdInUse({ threshold, costs, positive }: Tested): number {
  if (threshold !== undefined || !costs) return threshold ?? 0.5;
  const negative = 1 - positive;
  const falseAlarm = costs[negative][positive] - costs[negative][negative];
  return falseAlarm / (falseAlarm + costs[positive][negative] - costs[positive][positive]);
}

function outcomeAt(swept: Sweep, threshold: number, { costs, positive }: Tested) {
  const { positives, negatives } = swept;
  const { caught, falseAlarms } = flaggedAt(swept, threshold);
  const costOf = (actual: number, flagged: number, total: number) =>
    costs ? flagged * costs[actual][positive] + (total - flagged) * costs[actual][1 - positive] : Number.NaN;
  return {
    caught,
    falseAlarms,
    missed: positives - caught,
    recall: caught / positives,
    precision: caught / (caught + falseAlarms),
    flagged: (caught + falseAlarms) / (positives + negatives),
    cost:
      (costOf(positive, caught, positives) + costOf(1 - positive, falseAlarms, negatives)) /
      (positives + negatives),
  };
}

function thresholdTable(swept: Sweep, tested: Tested): Content {
  const inUse = thresholdInUse(tested);
  const isRare = swept.positives < swept.negatives / 10;
  const round = isRare
    ? [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8]
    : [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];
  const thresholds = [...new Set([...round, inUse])]
    .filter(Number.isFinite)
    .sort((first, second) => first - second);
  const rows = thresholds.map((threshold) => {
    const { caught, missed, falseAlarms, cost } = outcomeAt(swept, threshold, tested);
    return [threshold, caught, missed, falseAlarms, ...(tested.costs ? [cost] : [])].map(formatNumber);
  });
  const head = ["Threshold", "Caught", "Missed", "False alarms", ...(tested.costs ? ["Cost per row"] : [])];
  return table(head, rows, { markedRow: thresholds.indexOf(inUse) });
}

export function thresholdsSection({ tested, classNames, positive, plot }: Context): Content {
  if (!tested || classNames.length > 2) return undefined;
  const swept = sweep(tested, positive);
  if (swept.positives === 0) return undefined;
  const outcomes = Array.from({ length: 101 }, (_, percent) => outcomeAt(swept, percent / 100, tested));
  const line = (name: string, key: "recall" | "precision" | "flagged") => ({
    name,
    points: outcomes.map((outcome, percent): Point => [percent / 100, outcome[key]]),
  });
  const name = quoted(classNames[positive]);
  return section(
    "What each threshold would catch",
    sideBySide(
      figure(
        tested.weights ? "Test rows, weighted" : "Test rows",
        `A row is flagged when its probability of ${name} reaches the threshold. The saved model uses the marked one.`,
        thresholdTable(swept, tested),
      ),
      figure(
        "The trade",
        `${formatPercent(swept.positives / (swept.positives + swept.negatives))} of the rows are ${name}. A lower threshold catches more of them, and raises more false alarms.`,
        plot.lines({
          x: { label: "Threshold" },
          y: { share: true },
          series: [
            line("Caught", "recall"),
            line("Right when flagged", "precision"),
            line("Rows flagged", "flagged"),
          ],
        }),
      ),
    ),
  );
}

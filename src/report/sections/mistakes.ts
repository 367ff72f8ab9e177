import { sum } from "../../core/arrays.js";
import { toRows } from "../../core/matrix.js";
import { type ClassScores, classReportOf } from "../../metrics/class-report.js";
import type { Context, Tested } from "../context.js";
import { formatNumber, formatPercent, formatScore } from "../format.js";
import { type Content, figure, folded, html, section, sideBySide, table } from "../html.js";

const mostClassesInTable = 5;
const mostClassesInPlot = 40;
const mostListed = 8;

function confusionTable(counts: number[][], classNames: readonly string[]): Content {
  const rows = counts.map((row, actual) => [
    classNames[actual],
    ...row.map((count, predicted) => {
      const colour = actual === predicted ? "59 125 221" : "232 131 58";
      const strength = count > 0 ? (0.1 + (0.5 * count) / sum(row)).toFixed(2) : 0;
      return html`<span class="count" style="background:rgb(${colour}/${strength})">${formatNumber(count)}</span>`;
    }),
  ]);
  return html`<div class="matrix">${table([html`Predicted&nbsp;→<br>Actual&nbsp;↓`, ...classNames], rows)}</div>`;
}

function commonestMistakes(counts: number[][], classNames: readonly string[]): Content {
  const mistakes = counts
    .flatMap((row, actual) =>
      row.flatMap((count, predicted) =>
        count > 0 && actual !== predicted ? { actual, predicted, count } : [],
      ),
    )
    .sort((first, second) => second.count - first.count);
  const rows = mistakes
    .slice(0, mostListed)
    .map(({ actual, predicted, count }) => [
      `${classNames[actual]} → ${classNames[predicted]}`,
      formatNumber(count),
      formatPercent(count / sum(counts[actual])),
    ]);
  const head = ["Actual → predicted", "Rows", "Of its class"];
  return (
    rows.length > 0 &&
    figure("Commonest mistakes", "The classes that are hardest to tell apart.", table(head, rows))
  );
}

function classTable({ confusion, weights }: Tested, classNames: readonly string[]): Content {
  const { classes, macroAverage, weightedAverage } = classReportOf(confusion, classNames);
  const line = (name: string, { precision, recall, f1, support }: ClassScores) => [
    name,
    ...[precision, recall, f1].map(formatScore),
    formatNumber(support),
  ];
  const tableOf = (listed: typeof classes) =>
    table(
      ["Class", "Precision", "Recall", "F1", weights ? "Weight" : "Rows"],
      [
        ...listed.map((scores) => line(scores.label, scores)),
        line("Macro average", macroAverage),
        line("Weighted average", weightedAverage),
      ],
    );
  const meaning = "Precision: how often this answer is right. Recall: how many of the class are found.";
  if (classes.length <= mostListed) return figure("Each class", meaning, tableOf(classes));
  const weakest = classes.toSorted((first, second) => first.f1 - second.f1).slice(0, mostListed);
  return figure("The weakest classes", meaning, [
    tableOf(weakest),
    folded(`All ${classes.length} classes`, tableOf(classes)),
  ]);
}

export function mistakesSection({ tested, classNames, plot }: Context): Content {
  if (!tested) return undefined;
  const counts = toRows(tested.confusion);
  const isSmall = classNames.length <= mostClassesInTable;
  const matrix =
    classNames.length <= mostClassesInPlot &&
    figure(
      "Confusion matrix",
      `Test rows${tested.weights ? ", weighted," : ""} by actual and predicted class. Blue is right and orange is wrong.`,
      isSmall ? confusionTable(counts, classNames) : plot.confusion(counts, classNames),
    );
  return section(
    "Where it is right and wrong",
    sideBySide(matrix, !isSmall && commonestMistakes(counts, classNames), classTable(tested, classNames)),
  );
}

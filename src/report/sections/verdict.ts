import { classTotals } from "../../core/labels.js";
import { counted } from "../../core/wording.js";
import { classReportOf } from "../../metrics/class-report.js";
import { metrics } from "../../metrics/table.js";
import type { Context, Tested } from "../context.js";
import type { MetricFacts, TestResults } from "../data.js";
import { formatPercent, formatScore, midSentence, quoted } from "../format.js";
import { type Content, html, note, section, sideBySide } from "../html.js";
import { axisLabel } from "../plots/charts.js";

const meanings: Readonly<Record<string, string>> = {
  auroc: "AUROC is how well it ranks rows: 0.5 is guessing and 1 is perfect.",
  logLoss: "Log loss is how far its probabilities are from the truth: 0 is perfect.",
  balancedAccuracy: "Balanced accuracy is the share that it gets right, with every class counted equally.",
  f1: "F1 weighs misses against false alarms: 1 is perfect.",
  averagePrecision: "Average precision is how cleanly it ranks a class's rows first: 1 is perfect.",
  mcc: "MCC is how well its answers track the truth: 0 is guessing and 1 is perfect.",
};

const headline = (score: number, label: string) =>
  html`<p class="score">${formatScore(score)} <small>${label}</small></p>`;

const warning = (text: Content) => html`<p class="warning">${text}</p>`;

/** Only a baseline outside the interval counts as beaten. */
function comparedWith(
  baseline: number,
  { direction }: MetricFacts,
  { score, interval }: TestResults,
): string {
  const { low, high } = interval ?? { low: score, high: score };
  if (baseline >= low && baseline <= high) return "not clearly different from";
  const side = score > baseline === (direction === "maximize") ? "better" : "worse";
  return interval ? `clearly ${side} than` : `${side} than`;
}

function comparison({ metric, training, classNames }: Context, test: TestResults): Content {
  const { majority, logistic } = test.baselines;
  const totals = classTotals(training.labels, classNames.length);
  const commonest = quoted(classNames[totals.indexOf(Math.max(...totals))]);
  const guess =
    metric.key === "logLoss" ? "guessing from how common each class is" : `always answering ${commonest}`;
  const against = (baseline: number, name: string) =>
    html`<strong>${comparedWith(baseline, metric, test)}</strong> ${name}`;
  return html`<p>The model is ${against(majority, guess)}${
    logistic !== undefined && html`, and ${against(logistic, "a plain logistic regression")}`
  }.</p>`;
}

function inPlainWords({ classNames, positive }: Context, { confusion }: Tested): string {
  const { classes, accuracy } = classReportOf(confusion, [...classNames.keys()]);
  const overall = `It gets ${formatPercent(accuracy)} of the rows right.`;
  const scores = classes.find(({ label }) => label === positive);
  if (classNames.length > 2 || !scores?.support) return overall;
  const name = quoted(classNames[positive]);
  if (scores.recall === 0) return `${overall} At its threshold it catches none of the ${name} rows.`;
  return `${overall} It catches ${formatPercent(scores.recall)} of the ${name} rows, and when it says ${name} it is right ${formatPercent(scores.precision)} of the time.`;
}

function tiles({ scores }: TestResults, shown: MetricFacts): Content {
  const others = Object.values(metrics).filter(({ key }) => key !== shown.key && key in scores);
  return html`<dl class="tiles">${others.map(
    ({ key, title }) => html`<div><dt>${title}</dt><dd>${formatScore(scores[key])}</dd></div>`,
  )}</dl>`;
}

function testVerdict(context: Context, test: TestResults, tested: Tested): Content {
  const { metric, plot } = context;
  const { score, interval, baselines, nested, labels } = test;
  const origin = nested
    ? `On ${counted(labels.length, "row")} in ${nested} folds, each predicted by a search that never saw it.`
    : `On ${counted(labels.length, "test row")} that nothing was fitted or chosen on.`;
  const range = interval && `95% interval ${formatScore(interval.low)} to ${formatScore(interval.high)}. `;
  const compared = [
    { name: "This model", value: score },
    { name: "Logistic", value: baselines.logistic ?? Number.NaN },
    { name: "Majority class", value: baselines.majority },
  ].filter(({ value }) => Number.isFinite(value));
  const isDefined = Number.isFinite(score);
  return [
    sideBySide(
      html`<div>
        ${headline(score, `test ${midSentence(metric.title)}`)}${note([range, origin])}
        ${isDefined ? comparison(context, test) : warning(`These test rows leave ${metric.title} undefined: they lack a class.`)}
        <p>${inPlainWords(context, tested)}</p>
      </div>`,
      isDefined &&
        html`<div>${plot.comparison(compared, axisLabel(metric), interval)}${note(meanings[metric.key])}</div>`,
    ),
    tiles(test, metric),
  ];
}

export function verdictSection(context: Context): Content {
  const { test, tested, search } = context;
  if (test && tested) return section("Verdict", testVerdict(context, test, tested));
  if (!search) return section("Verdict", warning("No rows were held out, so this model has no score."));
  return section(
    "Verdict",
    headline(search.score, `selection ${midSentence(search.metric.title)}`),
    note(`By ${search.validation}.`),
    warning(
      "This is a selection score: the search chose the model on the same rows, so new rows will probably score worse. Hold out test rows for a score to rely on.",
    ),
  );
}

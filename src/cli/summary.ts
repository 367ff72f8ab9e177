import { styleText } from "node:util";
import TextTable from "cli-table3";
import type { AnyResult } from "../entries/report-data.js";
import { type Metric, metrics, type Scores } from "../metrics/table.js";
import type { TestScores } from "../tune/final/test-score.js";
import type { Choice } from "../tune/trial.js";
import type { TuneResult } from "../tune/tune.js";
import { printable } from "./printable.js";

type Tuned = TuneResult<TestScores | undefined>;

const figure = (value: number | undefined) =>
  value === undefined || Number.isNaN(value) ? "-" : value.toFixed(4);
const titleOf = (name: string) => metrics[name as keyof typeof metrics].title;
const bold = (text: string) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText("bold", text) : text;

function table(head: string[], rows: (string | number)[][]): string {
  const drawn = new TextTable({ head, style: { head: [], border: [], compact: true } });
  drawn.push(...rows.map((cells) => cells.map((cell) => printable(String(cell)))));
  return drawn.toString();
}

function describeChoice({ family, params, columns }: Choice): string {
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toPrecision(Number.isInteger(value) ? 16 : 3)) : value;
  const options = Object.entries(params).map(([name, value]) => `${name}=${JSON.stringify(value, rounded)}`);
  return [family, ...options, ...(columns ? [`on ${columns.join(", ")}`] : [])].join(" ");
}

function describeSearch({ selection, leaderboard, paretoFront, members }: Tuned): string[] {
  const shareOf = (family: string) =>
    members.reduce((total, member) => total + (member.family === family ? member.weight : 0), 0);
  const rows = leaderboard.map(({ family, trials, defaultScore, tunedScore }) => {
    const share = Math.round(100 * shareOf(family));
    return [family, trials, figure(defaultScore), figure(tunedScore), share > 0 ? `${share}%` : ""];
  });
  const front = paretoFront?.map(({ trial, family, score, size = 0 }) => [
    trial,
    family,
    figure(score),
    Math.round(size),
  ]);
  return [
    `Selection scores (${titleOf(selection.metric)} on ${selection.validation}; they chose the model, so they flatter it)`,
    table(["family", "trials", "default", "tuned", "in model"], rows),
    ...(front
      ? [
          "Pareto front (options are in trials.csv)",
          table(["trial", "family", "selection score", "size"], front),
        ]
      : []),
  ];
}

export function describeScores(scores: TestScores, where: string): string[] {
  const { metric, score, interval } = scores;
  const range = interval ? ` (95% interval ${figure(interval.low)} to ${figure(interval.high)})` : "";
  const others = Object.values<Metric>(metrics)
    .filter(({ name, key }) => name !== metric && key in scores)
    .map(({ name, key }) => `${name} ${figure(scores[key as keyof Scores])}`);
  return [
    `${bold(`${titleOf(metric)} ${figure(score)}`)}${range} on ${where}`,
    `  ${others.slice(0, 3).join(", ")},`,
    `  ${others.slice(3).join(", ")}`,
  ];
}

function describeTest(result: AnyResult): string[] {
  const { test, baselines } = result;
  if (!test || !baselines) return ["There is no test score: no rows were set aside."];
  const nested =
    "nested" in result && result.nested ? `, by ${result.nested}-fold nested cross-validation` : "";
  const [headline, ...others] = describeScores(test, `${test.rows} unseen rows${nested}`);
  const rivals = `  baselines: majority class ${figure(baselines.majority)}, logistic regression ${figure(baselines.logistic)}`;
  return [`Test ${headline}`, rivals, ...others];
}

/** What `tune` and `train` print. */
export function describeResult(result: AnyResult): string[] {
  const { members, target, classes, positive, threshold } = result;
  const model = members.length === 1 ? describeChoice(members[0]) : `a blend of ${members.length} learners`;
  const cut =
    threshold === undefined ? "" : `, predicted from probability ${Number(threshold.toPrecision(4))}`;
  const aim = positive === undefined ? `${classes.length} classes` : `positive class "${positive}"${cut}`;
  return [
    ...("selection" in result ? describeSearch(result) : []),
    printable(`Target: ${target} (${aim})`),
    printable(`Model: ${model}`),
    ...describeTest(result),
  ];
}

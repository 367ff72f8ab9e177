import { classTotals } from "../../core/labels.js";
import { clockText, counted, dateText, shortened } from "../../core/wording.js";
import type { Input } from "../../predict/inputs.js";
import type { Context } from "../context.js";
import { formatNumber, formatPercent, quoted } from "../format.js";
import { type Content, folded, html, section, table } from "../html.js";

const mostColumns = 300;

function valuesOf(input: Input): string {
  if (input.kind === "category") return counted(input.levels.length, "value");
  const format = input.kind === "date" ? dateText : input.clock ? clockText : formatNumber;
  return `${format(input.min)} to ${format(input.max)}`;
}

function columnTable(inputs: readonly Input[]): Content {
  const rows = inputs
    .slice(0, mostColumns)
    .map((input) => [shortened(input.name, 60), formatPercent(input.missing), input.kind, valuesOf(input)]);
  const summary =
    inputs.length > mostColumns ? `The first ${mostColumns} columns` : "How each column was read";
  return folded(summary, table(["Column", "Missing", "Read as", "Training values"], rows, { wordsFrom: 2 }));
}

export function dataSection({ model: { inputs }, training, test, classNames, notices }: Context): Content {
  const rows = training.labels.length;
  const totals = classTotals(training.labels, classNames.length);
  const [commonest, rarest] = [
    totals.indexOf(Math.max(...totals)),
    totals.lastIndexOf(Math.min(...totals)),
  ].map((label) => `${quoted(classNames[label])} (${formatPercent(totals[label] / rows)})`);
  const facts = [
    `The model learned from ${counted(rows, "row")} and ${counted(training.inputs.columns, "column")}.`,
    `The commonest class is ${commonest} and the rarest is ${rarest}.`,
    ...(test && !test.nested
      ? [`${counted(test.labels.length, "row")} were set aside for the test before anything was fitted.`]
      : []),
    ...notices,
  ];
  return section(
    "What was done to the data",
    html`<ul>${facts.map((fact) => html`<li>${fact}</li>`)}</ul>`,
    typeof inputs !== "number" && columnTable(inputs),
  );
}

/** A word that a POSIX shell reads back unchanged. */
const shellWord = (word: string) =>
  /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function commandSection({ command }: Context): Content {
  return (
    command &&
    section("To repeat this run", html`<pre><code>${command.map(shellWord).join(" ")}</code></pre>`)
  );
}

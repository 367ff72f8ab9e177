import { clockText, dateText } from "../core/wording.js";
import type { Explanation } from "../predict/explain.js";
import type { Input } from "../predict/inputs.js";
import { type Model, modelData } from "../predict/model.js";
import { formatPercent, quoted } from "../report/format.js";
import { bar, type Content, html, table } from "../report/html.js";
import { choice, element, fill } from "./dom.js";

const mostLevels = 200;
const mostClasses = 5;
const mostReasons = 4;

/** A field that starts at the column's median or its commonest value. */
function field(input: Input, index: number): Content {
  const id = `cell-${index}`;
  if (input.kind === "category") {
    const levels = input.levels.slice(0, mostLevels).map((level, place) => choice(level, level, place === 0));
    return html`<select id="${id}">${levels}${choice("", "(unknown)")}</select>`;
  }
  const median = input.quantiles[2];
  if (input.clock) return html`<input id="${id}" value="${clockText(median)}">`;
  return input.kind === "date"
    ? html`<input id="${id}" type="date" value="${dateText(median)}">`
    : html`<input id="${id}" type="number" step="any" value="${Number(median.toPrecision(12))}">`;
}

function readRow(inputs: readonly Input[]): object {
  const cells = inputs.map(({ name }, index) => {
    const { value, type } = element<HTMLInputElement>(`cell-${index}`);
    return [name, value === "" ? null : type === "number" ? Number(value) : value];
  });
  return Object.fromEntries(cells);
}

function reasons({ reasons, prediction }: Explanation): Content {
  const lines = reasons
    .slice(0, mostReasons)
    .map(({ column, effect }) => [
      column,
      `${effect > 0 ? "+" : "−"}${Math.abs(100 * effect).toFixed(1)} points`,
    ]);
  return lines.length > 0 && table(["Why", `Effect on ${quoted(prediction)}`], lines);
}

function prediction(model: Model, row: object): Content {
  const [probabilities] = model.predictProba([row]);
  const likeliest = [...probabilities.keys()].sort(
    (first, second) => probabilities[second] - probabilities[first],
  );
  const lines = likeliest
    .slice(0, mostClasses)
    .map((label) => [
      String(model.classes[label]),
      html`<span class="whole">${bar(probabilities[label])}${formatPercent(probabilities[label])}</span>`,
    ]);
  const [explanation] = model.explain([row]);
  return [
    html`<h3>Prediction: ${quoted(explanation.prediction)}</h3>`,
    table(["Class", "Probability"], lines, { wordsFrom: 1 }),
    reasons(explanation),
  ];
}

/** A form of the model's columns, with its prediction kept up to date beside it. */
export function offerRow(model: Model): void {
  const inputs = modelData(model).inputs as readonly Input[];
  const predict = () => fill("prediction", prediction(model, readRow(inputs)));
  fill(
    "row",
    inputs.map((input, index) => html`<label>${input.name} ${field(input, index)}</label>`),
  );
  element("row").oninput = predict;
  predict();
}

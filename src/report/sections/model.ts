import { sum } from "../../core/arrays.js";
import type { Context } from "../context.js";
import type { Params } from "../data.js";
import { formatPercent, formatSetting, midSentence } from "../format.js";
import { type Content, figure, folded, html, note, section, sideBySide, table } from "../html.js";
import { lossChart } from "../plots/charts.js";
import { treeFigure } from "./tree.js";

const mostBars = 12;

export function importanceSection({ importances, metric, plot }: Context): Content {
  if (!importances?.length) return undefined;
  const ranked = importances
    .map(({ column, importance }) => ({ name: column, value: importance }))
    .filter(({ value }) => Number.isFinite(value))
    .sort((first, second) => second.value - first.value);
  if (ranked.length === 0) return undefined;
  const rows = ranked.map(({ name, value }) => [name, value.toFixed(4)]);
  const title = midSentence(metric.title);
  const all = folded(`All ${ranked.length} columns`, table(["Column", "Importance"], rows));
  return section(
    "Which columns matter",
    sideBySide(
      figure(
        "Permutation importance",
        `How much worse the test ${title} gets when one column is shuffled. Columns that say the same thing cover for each other, and a column that matters need not be a cause.`,
        [plot.bars(ranked.slice(0, mostBars), `Change in ${title}`), ranked.length > mostBars && all],
      ),
    ),
  );
}

const settingsOf = (params: Params) =>
  Object.entries(params)
    .map(([name, value]) => `${name}\u00a0${formatSetting(value)}`)
    .join(" · ");

function members({ model }: Context): Content {
  const total = sum(model.members.map(({ weight }) => weight));
  const rows = model.members
    .toSorted((first, second) => second.weight - first.weight)
    .map(({ family, weight, params }) => [
      family,
      formatPercent(weight / total),
      html`<span class="note">${settingsOf(params) || "the defaults"}</span>`,
    ]);
  return table(["Family", "Weight", "Settings"], rows, { wordsFrom: 2 });
}

export function modelSection(context: Context): Content {
  const { model, curves, plot } = context;
  const isBagged = model.members.some(({ parts }) => parts.length > 1);
  return section(
    "Inside the model",
    note([
      model.members.length > 1 ? `A weighted mean of ${model.members.length} models.` : "One model.",
      isBagged && " Fits to the separate folds are averaged.",
    ]),
    members(context),
    curves &&
      sideBySide(
        figure(
          "How the network learned",
          "The training loss should fall. If validation then gets worse, the network has begun to memorise its rows.",
          plot.lines(lossChart(curves)),
        ),
      ),
    treeFigure(context),
  );
}

import { sum } from "../../core/arrays.js";
import type { Context } from "../context.js";
import { formatPercent, formatSetting } from "../format.js";
import { type Content, figure, folded, note, section, table } from "../html.js";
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
  return section(
    "Which columns matter",
    note(
      `How much worse ${metric.title} gets when one column is shuffled. Columns that say the same thing cover for each other, and mattering to the model is not causing the outcome.`,
    ),
    plot.bars(ranked.slice(0, mostBars), `Change in ${metric.title}`),
    ranked.length > mostBars && folded(`All ${ranked.length} columns`, table(["Column", "Importance"], rows)),
  );
}

function members({ model }: Context): Content {
  const total = sum(model.members.map(({ weight }) => weight));
  const rows = model.members
    .toSorted((first, second) => second.weight - first.weight)
    .map(({ family, weight, params }) => [
      family,
      formatPercent(weight / total),
      Object.entries(params)
        .map(([name, value]) => `${name}: ${formatSetting(value)}`)
        .join(", ") || "the defaults",
    ]);
  return table(["Family", "Weight", "Settings"], rows, { wordsFrom: 2 });
}

export function modelSection(context: Context): Content {
  const { model, curves, plot } = context;
  const isBagged = model.members.some(({ parts }) => parts.length > 1);
  return section(
    "Inside the model",
    note([
      model.members.length > 1 ? `A weighted mean of ${model.members.length} models.` : "A single model.",
      isBagged && " Its fits to the separate folds are averaged.",
    ]),
    members(context),
    Boolean(curves?.lossCurve.length) &&
      curves &&
      figure(
        "How the network learned",
        "The loss on its training rows should fall and level off.",
        plot.lines(lossChart(curves)),
      ),
    treeFigure(context),
  );
}

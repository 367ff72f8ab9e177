import type { CategoryInput, Input, QuantityInput } from "../predict/inputs.js";
import type { Column, Quantities } from "../predict/table.js";
import { numberAt } from "./cells.js";
import { findLevels, levelPositions } from "./levels.js";
import { quantile, sortedSample } from "./sample.js";

export const seconds = { hour: 3600, day: 86_400, month: 2_629_746 };

function dateResolution(sample: Float64Array): number {
  if (sample.some((time) => time % seconds.day !== 0)) return 1;
  return sample.every((time) => new Date(time * 1000).getUTCDate() === 1) ? seconds.month : seconds.day;
}

function describeQuantity(
  { name, cells }: Column,
  quantities: Quantities,
  rows: ArrayLike<number>,
): QuantityInput {
  const { kind, values, decimal, dateOrder, clock } = quantities;
  let min = Infinity;
  let max = -Infinity;
  let missing = 0;
  for (let index = 0; index < rows.length; index++) {
    const number = numberAt(cells, values, rows[index]);
    if (number < min) min = number;
    if (number > max) max = number;
    if (Number.isNaN(number)) missing++;
  }
  if (missing === rows.length) min = max = 0;
  const sample = sortedSample(rows.length, (index) => numberAt(cells, values, rows[index]));
  return {
    name,
    kind,
    missing: missing / rows.length,
    min,
    max,
    quantiles: [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => quantile(sample, share) ?? min),
    resolution: kind === "date" ? dateResolution(sample) : undefined,
    decimal: decimal === "comma" ? decimal : undefined,
    dateOrder,
    clock,
  };
}

function describeCategory({ name, cells }: Column, rows: ArrayLike<number>): CategoryInput {
  const found = findLevels(cells);
  const positions = levelPositions(found);
  const counts = new Int32Array(found.levels.length);
  let missing = 0;
  for (let index = 0; index < rows.length; index++) {
    const position = positions[rows[index]];
    if (position < 0) missing++;
    else counts[position]++;
  }
  const seen = [...counts.keys()]
    .filter((level) => counts[level] > 0)
    .sort((first, second) => counts[second] - counts[first]);
  return {
    name,
    kind: "category",
    missing: missing / rows.length,
    levels: seen.map((level) => String(found.levels[level].label)),
    counts: seen.map((level) => counts[level]),
  };
}

/** What a model keeps of the columns that it takes, from the training rows alone. */
export function describeInputs(columns: readonly Column[], trainingRows: ArrayLike<number>): Input[] {
  return columns.map((column) =>
    column.quantities
      ? describeQuantity(column, column.quantities, trainingRows)
      : describeCategory(column, trainingRows),
  );
}

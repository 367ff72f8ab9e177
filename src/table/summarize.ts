import type { Label } from "../core/labels.js";
import { clockText } from "../core/wording.js";
import type { Column } from "../predict/table.js";
import { countDistinct, numbersOf } from "./columns.js";
import { findLevels } from "./levels.js";

const exampleCount = 3;

/** Values as they were understood: the first numbers or dates, or the commonest categories. */
function examplesOf(column: Column): Label[] {
  if (!column.quantities) {
    const levels = findLevels(column.cells).levels.toSorted((first, second) => second.rows - first.rows);
    return levels.slice(0, exampleCount).map(({ label }) => label);
  }
  const examples = new Set<number>();
  for (const number of numbersOf(column))
    if (!Number.isNaN(number) && examples.add(number).size === exampleCount) break;
  if (column.quantities.clock) return Array.from(examples, clockText);
  if (column.quantities.kind === "number") return [...examples];
  return Array.from(examples, (time) =>
    new Date(1000 * time).toISOString().replace(/(T00:00:00)?\.000Z$/, ""),
  );
}

/** How a column was read, as plain data. */
export function summarize(column: Column) {
  const { name, type, missing, reason } = column;
  return { name, type, missing, distinct: countDistinct(column), examples: examplesOf(column), reason };
}

import { InputError, show } from "../core/errors.js";
import { unknownName } from "../core/suggest.js";
import { listed } from "../core/wording.js";
import type { Column, Table } from "../predict/table.js";
import { nameMatcher } from "../predict/values/match.js";
import { expand } from "./cells.js";
import { findLevels, levelPositions } from "./levels.js";

/** The column or sheet of this name, whatever its letter case and spacing. */
export function findNamed<Named extends { readonly name: string }>(
  kind: string,
  items: readonly Named[],
  name: string,
): Named {
  const names = items.map((item) => item.name);
  const position = nameMatcher(names)(name);
  if (position < 0) throw unknownName(kind, name, names);
  return items[position];
}

export function findColumn({ columns }: Table, name: string): Column {
  return findNamed("column", columns, name);
}

/** The columns that a model can learn from, and a notice for each of the others. */
export function usableColumns(candidates: readonly Column[]): { columns: Column[]; notices: string[] } {
  const isUsable = ({ type }: Column) => type === "number" || type === "category" || type === "date";
  const columns = candidates.filter(isUsable);
  const others = candidates.filter((column) => !isUsable(column));
  if (columns.length === 0) {
    const reasons = listed(others, ({ name, reason }) => `${show(name)} (${reason})`);
    const advice =
      others.length > 0
        ? ` Left out: ${reasons}. Override a type with --type column=category (types in the library).`
        : "";
    throw new InputError(`There is no column to learn from besides the target.${advice}`);
  }
  return {
    columns,
    notices: others.map(({ name, reason }) => `Column ${show(name)} is left out: ${reason}.`),
  };
}

/** Each row's number, or its date in seconds; NaN where it has none. */
export function numbersOf({ name, cells, quantities, reason }: Column): Float64Array {
  if (!quantities) throw new InputError(`Column ${show(name)} must hold numbers, but ${reason}.`);
  return expand(cells, quantities.values);
}

/** Codes from 0 up, equal for rows with the same value. A row with no value is a group of its own. */
export function groupCodes({ cells }: Column): Int32Array {
  const found = findLevels(cells);
  let next = found.levels.length;
  return levelPositions(found).map((position) => (position < 0 ? next++ : position));
}

/** The number of different values, missing ones aside. */
export function countDistinct(column: Column): number {
  if (!column.quantities) return findLevels(column.cells).levels.length;
  const sorted = numbersOf(column).sort();
  return sorted.reduce(
    (count, value, row) => count + +(!Number.isNaN(value) && value !== sorted[row - 1]),
    0,
  );
}

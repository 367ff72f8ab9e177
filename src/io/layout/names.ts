import { show } from "../../core/errors.js";
import { listed } from "../../core/wording.js";
import type { Cells } from "../../table/infer-table.js";
import { isBlank } from "./rows.js";

/** Names a nameless column by its position, and numbers the repeats of a name: length, length_2. */
export function uniqueNames(given: readonly string[]): string[] {
  const reserved = new Set(given);
  const copies = new Map<string, number>();
  return given.map((name, column) => {
    const base = name || `column${column + 1}`;
    let copy = copies.get(base) ?? +(name === "" && reserved.has(base));
    do copy++;
    while (copy > 1 && reserved.has(`${base}_${copy}`));
    copies.set(base, copy);
    return copy === 1 ? base : `${base}_${copy}`;
  });
}

interface Naming {
  readonly givenNames: readonly string[];
  readonly names: readonly string[];
  readonly header?: unknown;
}

/** Puts names to cells. Under a header, a column with neither a name nor a value is no column. */
export function namedColumns({ givenNames, names, header }: Naming, allCells: readonly Cells[]) {
  const columns = allCells
    .map((cells, column) => ({ name: names[column], given: givenNames[column], cells }))
    .filter(({ given, cells }) => !header || given !== "" || cells.numbers || !cells.values.every(isBlank));
  const renamed = header ? columns.filter(({ name, given }) => name !== given) : [];
  const list = listed(
    renamed,
    ({ name, given }) => `${given ? `another ${show(given)}` : "one with no name"} is ${show(name)}`,
  );
  return { columns, notices: renamed.length > 0 ? [`Columns need names of their own, so ${list}.`] : [] };
}

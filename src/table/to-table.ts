import { InputError, show } from "../core/errors.js";
import { checkOptions } from "../core/options.js";
import { isTable, type Row, type Table } from "../predict/table.js";
import { cellsOf } from "./cells.js";
import { inferTable, type RawTable, type TableOptions, tableRules } from "./infer-table.js";
import { checkSize } from "./limits.js";
import { RowCollector } from "./row-collector.js";

/** A table, an array of row objects, or arrays (typed or plain) by column name. */
export type TableData = Table | readonly Row[] | Readonly<Record<string, ArrayLike<unknown>>>;

const placeOf = (row: number) => `row ${row}`;

function fromRows(rows: readonly unknown[]): RawTable {
  const collector = new RowCollector();
  const place = () => placeOf(collector.rows);
  for (const row of rows) collector.add(row, place);
  return collector.finish(placeOf);
}

function fromColumns(data: object): RawTable {
  const entries: [string, ArrayLike<unknown>][] = Object.entries(data);
  const rows = entries[0]?.[1]?.length ?? 0;
  checkSize(rows, entries.length);
  const columns = entries.map(([name, cells]) => {
    if (!Array.isArray(cells) && !ArrayBuffer.isView(cells))
      throw new InputError(`Column ${show(name)} must be an array, but is ${show(cells)}.`);
    if (cells.length !== rows)
      throw new InputError(
        `Column ${show(name)} has ${cells.length} rows, but ${show(entries[0][0])} has ${rows}.`,
      );
    return { name, cells: cellsOf(cells) };
  });
  return { rows, columns, notices: [], placeOf };
}

/** The cells of any data, with no types. */
export function rawTable(data: TableData): RawTable {
  if (isTable(data)) return { ...data, notices: [], placeOf };
  if (Array.isArray(data)) return fromRows(data);
  if (typeof data === "object" && data !== null && !(data instanceof Promise)) return fromColumns(data);
  throw new InputError(
    `The data must be an array of row objects, arrays by column name, or what "await readTable(file)" gives, but is ${show(data)}.`,
  );
}

/**
 * Gives data in memory the types that a file's columns get, in a few passes over its cells.
 *
 * ```ts
 * const table = toTable([{ zip: 94110, churned: "no" }, ...], { types: { zip: "category" } });
 * ```
 */
export function toTable(data: TableData, options?: TableOptions): Table {
  if (isTable(data) && !options) return data;
  return inferTable(rawTable(data), checkOptions("toTable", tableRules, options ?? {}));
}

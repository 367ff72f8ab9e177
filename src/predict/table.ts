import type { Label } from "../core/labels.js";
import type { DateOrder } from "./values/date.js";
import type { DecimalMark } from "./values/number.js";

export type ColumnType = "number" | "category" | "date" | "text" | "id" | "constant";

/** A column's cells as they were given. A row holds `numbers[row]` or, where there is none, `values[codes[row]]`. */
export interface Cells {
  /** Distinct values, in order of appearance after the first, which is always "". */
  readonly values: readonly Label[];
  readonly codes: Uint8Array | Int32Array;
  /** Cells that were plainly numbers, and NaN for the others. */
  readonly numbers?: Float64Array;
}

/** How a file writes numbers and dates. */
export interface Style {
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
}

/** What the cells of a column of numbers or dates mean. */
export interface Quantities extends Style {
  readonly kind: "number" | "date";
  /** Whether the numbers are written as times, such as 14:30, and stand for seconds. */
  readonly clock?: true;
  /** The number, or the seconds since 1970, of each of the cells' `values`; NaN for one that is neither. */
  readonly values: Float64Array;
}

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** Why it has that type, in words. */
  readonly reason: string;
  /** Whether the caller gave the type. */
  readonly isChosen: boolean;
  /** The number of rows with no value. */
  readonly missing: number;
  readonly cells: Cells;
  readonly quantities?: Quantities;
}

/** Typed columns of one length, from `readTable` or `toTable`. */
export interface Table {
  readonly rows: number;
  readonly columns: readonly Column[];
  /** All that was skipped, merged, renamed or assumed in reading it. */
  readonly notices: readonly string[];
}

/** As much of a table as a model reads. */
export interface UntypedTable {
  readonly rows: number;
  readonly columns: readonly Pick<Column, "name" | "cells" | "quantities">[];
}

/** Cells by column name, as typed values or as a file's strings. */
export type Row = object;

export function isTable(data: unknown): data is Table {
  const { rows, columns } = (data ?? {}) as Partial<Table>;
  return typeof rows === "number" && Array.isArray(columns);
}

import { InputError, show } from "../core/errors.js";
import type { Matrix } from "../core/matrix.js";
import { cellReader } from "./cell-reader.js";
import type { Input } from "./inputs.js";
import { locate, requireAll } from "./locate.js";
import { objectSource } from "./read-rows.js";
import { reusableMatrix } from "./reusable.js";
import { allRows, type RowSource } from "./row-source.js";
import { isTable, type Row, type Table, type UntypedTable } from "./table.js";

type Column = UntypedTable["columns"][number];

/** Columns are copied a block of rows at a time, so that the rows being written stay in cache. */
const rowsPerCopy = 128;

/** Each input's position among a table's column names. */
export function inputPositions(inputs: readonly Input[], names: readonly string[]): number[] {
  const positions = locate(inputs, names);
  requireAll(inputs, (input) => positions[input] >= 0);
  return positions;
}

/** The input's number for each of a column's distinct values. */
function readValues(input: Input, { cells, quantities }: Column): Float64Array {
  // A table that only assumed a decimal point has no `decimal`, and is read again in the style of training.
  const isAlike =
    quantities?.kind === input.kind &&
    quantities.clock === input.clock &&
    (quantities.decimal || !input.decimal);
  if (isAlike) return quantities.values;
  return new Float64Array(cells.values.map(cellReader(input)));
}

function columnCopier(input: Input, column: Column, position: number, rows?: Int32Array) {
  const { codes, numbers } = column.cells;
  const values = readValues(input, column);
  const read = input.kind === "number" ? undefined : cellReader(input);
  return ({ data, columns }: Matrix, first: number, start: number, end: number) => {
    for (let index = start, at = (start - first) * columns + position; index < end; index++, at += columns) {
      const row = rows ? rows[index] : index;
      const number = numbers ? numbers[row] : Number.NaN;
      if (Number.isNaN(number)) data[at] = values[codes[row]];
      else if (read) data[at] = read(number);
      else data[at] = number;
    }
  };
}

function tableSource(inputs: readonly Input[], table: UntypedTable, rows?: Int32Array): RowSource {
  const { columns } = table;
  const names = columns.map(({ name }) => name);
  const copiers = inputPositions(inputs, names).map((column, input) =>
    columnCopier(inputs[input], columns[column], input, rows),
  );
  const blockMatrix = reusableMatrix();
  return {
    rows: rows?.length ?? table.rows,
    block(first, end) {
      const matrix = blockMatrix(end - first, inputs.length);
      for (let start = first; start < end; start += rowsPerCopy)
        for (const copy of copiers) copy(matrix, first, start, Math.min(end, start + rowsPerCopy));
      return matrix;
    },
  };
}

/** All of a table's rows, or the given ones, as inputs. */
export function readColumns(inputs: readonly Input[], table: UntypedTable, rows?: Int32Array): Matrix {
  return allRows(tableSource(inputs, table, rows));
}

/** One column for each input, matched by name: a number, a date's seconds or a level's position, or NaN. */
export function inputSource(inputs: readonly Input[], data: Table | readonly Row[]): RowSource {
  if (Array.isArray(data)) return objectSource(inputs, data);
  if (isTable(data)) return tableSource(inputs, data);
  throw new InputError(`The rows must be an array of objects or a table, but are ${show(data)}.`);
}

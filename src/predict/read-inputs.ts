import { InputError, show } from "../core/errors.js";
import { type Matrix, zeroMatrix } from "../core/matrix.js";
import { type CellReader, cellReader } from "./cell-reader.js";
import type { Input } from "./inputs.js";
import { isTable, type Row, type Table, type UntypedTable } from "./table.js";
import { nameMatcher } from "./values/match.js";
import { toLabel } from "./values/text.js";

type Column = UntypedTable["columns"][number];

/** Columns are copied a block of rows at a time, so that the rows being written stay in cache. */
const rowsPerBlock = 128;

/** Each input's position among the names, or -1. No column serves two inputs. */
function locate(inputs: readonly Input[], names: readonly string[]): number[] {
  const find = nameMatcher(names);
  const positions = inputs.map(({ name }) => find(name));
  const isExact = (input: number) => names[positions[input]] === inputs[input].name;
  const taken = new Set(positions.filter((_, input) => isExact(input)));
  return positions.map((position, input) => (isExact(input) || !taken.has(position) ? position : -1));
}

function requireAll(inputs: readonly Input[], isFound: (input: number) => boolean): void {
  const absent = inputs.filter((_, input) => !isFound(input)).map(({ name }) => show(name));
  if (absent.length === 0) return;
  const more = absent.length > 10 ? ` and ${absent.length - 10} more` : "";
  throw new InputError(
    `The model needs ${absent.length > 1 ? "columns" : "a column"} that the data lacks: ${absent.slice(0, 10).join(", ")}${more}. ` +
      "A value that is not known may be empty or null.",
  );
}

/** Each input's position among a table's column names. */
export function inputPositions(inputs: readonly Input[], names: readonly string[]): number[] {
  const positions = locate(inputs, names);
  requireAll(inputs, (input) => positions[input] >= 0);
  return positions;
}

/** The input's number for each of a column's distinct values. */
function readValues(input: Input, { cells, quantities }: Column): Float64Array {
  // A table that only assumed a decimal point has no `decimal`, and is read again in the style of training.
  if (quantities?.kind === input.kind && (quantities.decimal || !input.decimal)) return quantities.values;
  return new Float64Array(cells.values.map(cellReader(input)));
}

function columnCopier(input: Input, column: Column, position: number, { data, columns }: Matrix) {
  const { codes, numbers } = column.cells;
  const values = readValues(input, column);
  const read = input.kind === "number" ? undefined : cellReader(input);
  return (start: number, end: number, rows?: Int32Array) => {
    for (let index = start, at = start * columns + position; index < end; index++, at += columns) {
      const row = rows ? rows[index] : index;
      const number = numbers ? numbers[row] : Number.NaN;
      if (Number.isNaN(number)) data[at] = values[codes[row]];
      else if (read) data[at] = read(number);
      else data[at] = number;
    }
  };
}

/** As `inputMatrix`, for all of a table's rows or the given ones. */
export function readColumns(inputs: readonly Input[], table: UntypedTable, rows?: Int32Array): Matrix {
  const { columns } = table;
  const matrix = zeroMatrix(rows?.length ?? table.rows, inputs.length);
  const names = columns.map(({ name }) => name);
  const copiers = inputPositions(inputs, names).map((column, input) =>
    columnCopier(inputs[input], columns[column], input, matrix),
  );
  for (let start = 0; start < matrix.rows; start += rowsPerBlock) {
    for (const copy of copiers) copy(start, Math.min(matrix.rows, start + rowsPerBlock), rows);
  }
  return matrix;
}

/** How rows that have these keys, in this order, are read. */
interface RowShape {
  readonly keys: readonly string[];
  /** For each key, the input that it serves, or -1. */
  readonly served: readonly number[];
  readonly readers: readonly CellReader[];
  readonly isNumber: readonly boolean[];
  readonly absent: readonly number[];
}

function shapeOf(inputs: readonly Input[], row: Row): RowShape {
  const keys: string[] = [];
  for (const key in row) keys.push(key);
  const served = keys.map(() => -1);
  const positions = locate(inputs, keys);
  for (const [input, position] of positions.entries()) if (position >= 0) served[position] = input;
  const absent = [...inputs.keys()].filter((input) => served[positions[input]] !== input);
  return {
    keys,
    served,
    absent,
    readers: inputs.map(cellReader),
    isNumber: inputs.map(({ kind }) => kind === "number"),
  };
}

/** Says whether the row had this shape. Engines read `row[key]` in a for-in loop several times as fast as by name. */
function readRow(
  { keys, served, readers, isNumber, absent }: RowShape,
  row: Row,
  data: Float64Array,
  start: number,
): boolean {
  let position = 0;
  for (const key in row) {
    if (key !== keys[position]) return false;
    const input = served[position++];
    if (input < 0) continue;
    const cell: unknown = row[key as keyof Row];
    data[start + input] =
      isNumber[input] && Number.isFinite(cell) ? (cell as number) : readers[input](toLabel(cell));
  }
  for (let index = 0; index < absent.length; index++) data[start + absent[index]] = Number.NaN;
  return position === keys.length;
}

/** Nearly every row has the keys of the one before it, also from one call to the next. */
const lastShapes = new WeakMap<readonly Input[], RowShape>();

function readRows(inputs: readonly Input[], rows: readonly Row[]): Matrix {
  const matrix = zeroMatrix(rows.length, inputs.length);
  let shape = lastShapes.get(inputs);
  let neverSeen: readonly number[] | undefined;
  for (let row = 0; row < rows.length; row++) {
    const given = rows[row];
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw new InputError(`Row ${row} must be an object of cells by column name, but is ${show(given)}.`);
    }
    if (!shape || !readRow(shape, given, matrix.data, row * inputs.length)) {
      shape = shapeOf(inputs, given);
      lastShapes.set(inputs, shape);
      readRow(shape, given, matrix.data, row * inputs.length);
    }
    const { absent } = shape;
    if (neverSeen?.length !== 0) neverSeen = neverSeen?.filter((input) => absent.includes(input)) ?? absent;
  }
  if (neverSeen?.length) requireAll(inputs, (input) => !neverSeen.includes(input));
  return matrix;
}

/** One column for each input, matched by name: a number, a date's seconds or a level's position, or NaN. */
export function inputMatrix(inputs: readonly Input[], data: Table | readonly Row[]): Matrix {
  if (isTable(data)) return readColumns(inputs, data);
  if (Array.isArray(data)) return readRows(inputs, data);
  throw new InputError(`The rows must be an array of objects or a table, but are ${show(data)}.`);
}

import { InputError, show } from "./errors.js";

/** Numbers in rows and columns, stored row after row. NaN is a missing value. */
export class Matrix {
  readonly data: Float64Array;
  readonly rows: number;
  readonly columns: number;

  /** A `Float64Array` is used as it is; any other list of numbers is copied. */
  constructor(data: ArrayLike<number>, rows: number, columns: number) {
    if (!Number.isInteger(rows) || !Number.isInteger(columns) || rows < 0 || data.length !== rows * columns) {
      throw new InputError(
        `A matrix of ${rows} rows and ${columns} columns cannot hold ${data.length} values.`,
      );
    }
    this.data = data instanceof Float64Array ? data : Float64Array.from(data);
    this.rows = rows;
    this.columns = columns;
  }
}

export type MatrixLike = Matrix | readonly ArrayLike<number | null | undefined>[];

export function zeroMatrix(rows: number, columns: number): Matrix {
  return new Matrix(new Float64Array(rows * columns), rows, columns);
}

/** Goes by shape, because a matrix may come from another thread or another entry point's bundle. */
export function isMatrix(input: unknown): input is Matrix {
  return (
    ArrayBuffer.isView((input as Matrix | undefined)?.data) && typeof (input as Matrix).rows === "number"
  );
}

/** Reads rows of numbers, with null and undefined as missing values. `columns` is the width they must have. */
export function toMatrix(input: MatrixLike, columns?: number): Matrix {
  if (isMatrix(input)) {
    if (columns !== undefined && input.columns !== columns) {
      throw new InputError(`X has ${input.columns} columns, but ${columns} are expected.`);
    }
    return new Matrix(input.data, input.rows, input.columns);
  }
  if (!Array.isArray(input))
    throw new InputError(`X must be an array of rows or a Matrix, but is ${show(input)}.`);
  const width = columns ?? input[0]?.length ?? 0;
  const data = new Float64Array(input.length * width);
  for (let row = 0, at = 0; row < input.length; row++) {
    const cells = input[row];
    if (typeof cells !== "object" || cells?.length === undefined) {
      throw new InputError(`Row ${row} of X must be an array of numbers, but is ${show(cells)}.`);
    }
    if (cells.length !== width) {
      throw new InputError(`Row ${row} of X has ${cells.length} columns, but ${width} are expected.`);
    }
    for (let column = 0; column < width; column++) {
      const cell = cells[column];
      if (typeof cell === "number") data[at++] = cell;
      else if (cell === null || cell === undefined) data[at++] = Number.NaN;
      else throw new InputError(`Row ${row}, column ${column} of X is ${show(cell)}, not a number.`);
    }
  }
  return new Matrix(data, input.length, width);
}

/** Refuses infinite values, and missing ones unless they are allowed, naming the first. */
export function checkFinite({ data, columns }: Matrix, allowMissing: boolean): void {
  for (let at = 0; at < data.length; at++) {
    // A finite sum clears four values with one test.
    while (at + 4 < data.length && Number.isFinite(data[at] + data[at + 1] + data[at + 2] + data[at + 3]))
      at += 4;
    const value = data[at];
    if (value - value === 0 || (allowMissing && Number.isNaN(value))) continue;
    const advice = Number.isNaN(value)
      ? "This model cannot take missing values: fill them in, or use a tree, a forest or boosting."
      : "Replace it with a finite number.";
    throw new InputError(
      `Row ${Math.floor(at / columns)}, column ${at % columns} of X is ${value}. ${advice}`,
    );
  }
}

/** The rows as arrays: in a new list, or in `result` from `first` on. */
export function toRows(
  { data, rows, columns }: Matrix,
  result = new Array<number[]>(rows),
  first = 0,
): number[][] {
  for (let row = 0; row < rows; row++) {
    // A literal is made in one step, and two classes are the usual case.
    if (columns === 2) {
      result[first + row] = [data[2 * row], data[2 * row + 1]];
      continue;
    }
    const cells = new Array<number>(columns);
    for (let column = 0; column < columns; column++) cells[column] = data[row * columns + column];
    result[first + row] = cells;
  }
  return result;
}

export function takeRows({ data, columns }: Matrix, rows: ArrayLike<number>): Matrix {
  const taken = zeroMatrix(rows.length, columns);
  for (let index = 0, at = 0; index < rows.length; index++) {
    const start = rows[index] * columns;
    for (let column = 0; column < columns; column++) taken.data[at++] = data[start + column];
  }
  return taken;
}

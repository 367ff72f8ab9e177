import { Matrix } from "../core/matrix.js";

/** Rows of a model's inputs, to be had block after block. A block is valid until the next is asked for. */
export interface RowSource {
  readonly rows: number;
  block(first: number, end: number): Matrix;
}

export function matrixSource(inputs: Matrix): RowSource {
  const { data, rows, columns } = inputs;
  return {
    rows,
    block: (first, end) =>
      end - first === rows
        ? inputs
        : new Matrix(data.subarray(first * columns, end * columns), end - first, columns),
  };
}

export const allRows = ({ rows, block }: RowSource): Matrix => block(0, rows);

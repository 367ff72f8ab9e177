import { Matrix, zeroMatrix } from "../core/matrix.js";

/** A larger matrix is not worth holding on to. */
export const mostReusedValues = 2 ** 22;

/**
 * Gives a function that makes matrices over one buffer, since fresh memory costs more than a pass over it.
 * Each may hold anything, and is spoilt by the next.
 */
export function reusableMatrix(): (rows: number, columns: number) => Matrix {
  let last = zeroMatrix(0, 0);
  let { data } = last;
  return (rows, columns) => {
    if (rows === last.rows && columns === last.columns) return last;
    const count = rows * columns;
    if (count > mostReusedValues) return zeroMatrix(rows, columns);
    if (count > data.length) data = new Float64Array(count);
    last = new Matrix(data.subarray(0, count), rows, columns);
    return last;
  };
}

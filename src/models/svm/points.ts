import type { Matrix } from "../../core/matrix.js";
import type { Kernels } from "../../kernels/generated/svm.js";
import type { Workspace } from "../../kernels/workspace.js";
import type { Frame } from "./frame.js";

export type SvmWorkspace = Workspace<Kernels>;

const panelWidth = 16;

/** The kernels work on whole panels of rows. */
export const padded = (count: number) => Math.ceil(count / panelWidth) * panelWidth;

/** Rows of a matrix, laid out for the kernels. */
export interface Points {
  readonly rows: ArrayLike<number>;
  readonly address: number;
  /** The number of rows with their padding. */
  readonly size: number;
  readonly columns: number;
  readonly scratch: number;
}

const offsetOf = (index: number, columns: number) =>
  (index - (index % panelWidth)) * (columns + 1) + (index % panelWidth);

export const addressOf = ({ address, columns }: Points, index: number) =>
  address + 4 * offsetOf(index, columns);

/** Centres in full precision before narrowing, so that a column's offset costs no digits. */
export function packPoints(
  workspace: SvmWorkspace,
  { data, columns }: Matrix,
  rows: ArrayLike<number>,
  { center, scale }: Frame,
): Points {
  const size = padded(rows.length);
  const address = workspace.allocate(4 * size * (columns + 1));
  const values = workspace.view(Float32Array, address, size * (columns + 1));
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index] * columns;
    const to = offsetOf(index, columns);
    for (let column = 0; column < columns; column++) {
      values[to + column * panelWidth] = (data[from + column] - center[column]) * scale;
    }
  }
  workspace.kernels.measurePoints(address, size, columns);
  return { rows, address, size, columns, scratch: workspace.reserve(4 * columns) };
}

/** Half of each point's squared length. */
export function halfSquaredLengths(
  workspace: SvmWorkspace,
  { address, size, columns }: Points,
): Float32Array {
  const values = workspace.view(Float32Array, address, size * (columns + 1));
  return new Float32Array(size).map((_, index) => values[offsetOf(index, columns) + columns * panelWidth]);
}

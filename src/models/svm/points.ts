import { mean } from "../../core/arrays.js";
import type { Matrix } from "../../core/matrix.js";
import type { Kernels } from "../../kernels/generated/svm.js";
import type { Workspace } from "../../kernels/workspace.js";
import type { SvmOptions } from "./options.js";

export type SvmWorkspace = Workspace<Kernels>;

const panelWidth = 16;

/** The kernels work on whole panels of rows. */
export const padded = (count: number) => Math.ceil(count / panelWidth) * panelWidth;

/** Where points are measured from, and in what unit. */
export interface Frame {
  readonly center: Float64Array;
  readonly scale: number;
}

/** Rows of a matrix, laid out for the kernels. */
export interface Points {
  readonly rows: ArrayLike<number>;
  readonly address: number;
  /** The number of rows with their padding. */
  readonly size: number;
  readonly columns: number;
}

/** Each column's mean, the furthest that a cell lies from it, and the variance of all cells together. */
export function measure({ data, rows, columns }: Matrix) {
  const center = new Float64Array(columns);
  for (let start = 0; start < data.length; start += columns) {
    for (let column = 0; column < columns; column++) center[column] += data[start + column] - data[column];
  }
  for (let column = 0; column < columns; column++) center[column] = center[column] / rows + data[column];
  const grandMean = mean(center);
  let squares = 0;
  let reach = 0;
  for (let start = 0; start < data.length; start += columns) {
    for (let column = 0; column < columns; column++) {
      const value = data[start + column];
      squares += (value - grandMean) * (value - grandMean);
      if (Math.abs(value - center[column]) > reach) reach = Math.abs(value - center[column]);
    }
  }
  return { center, reach, variance: squares / data.length };
}

/** The unit in which the radial kernel is exp(-distance²). */
export function scaleOf({ kernel, gamma }: SvmOptions, columns: number, variance: number): number {
  if (kernel === "linear") return 1;
  if (gamma === "auto") return Math.sqrt(1 / columns);
  if (gamma === "scale") return variance > 0 ? Math.sqrt(1 / (columns * variance)) : 1;
  return Math.sqrt(gamma);
}

const offsetOf = (index: number, columns: number) =>
  (index - (index % panelWidth)) * columns + (index % panelWidth);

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
  const address = workspace.allocate(4 * size * columns);
  const values = workspace.view(Float32Array, address, size * columns);
  for (let index = 0; index < rows.length; index++) {
    const from = rows[index] * columns;
    const to = offsetOf(index, columns);
    for (let column = 0; column < columns; column++) {
      values[to + column * panelWidth] = (data[from + column] - center[column]) * scale;
    }
  }
  return { rows, address, size, columns };
}

/** Half of each point's squared length. */
export function halfSquaredLengths(
  workspace: SvmWorkspace,
  { address, size, columns }: Points,
): Float32Array {
  const values = workspace.view(Float32Array, address, size * columns);
  return Float32Array.from({ length: size }, (_, index) => {
    const start = offsetOf(index, columns);
    // Rounded as the kernel rounds, so that two equal points are at a distance of exactly 0.
    let total = 0;
    for (let column = 0; column < columns; column++) {
      total = Math.fround(total + Math.fround(values[start + column * panelWidth] ** 2));
    }
    return total / 2;
  });
}

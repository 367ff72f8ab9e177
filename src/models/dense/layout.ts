import type { Kernels } from "../../kernels/generated/dense.js";
import type { Workspace } from "../../kernels/workspace.js";
import { parameterCount } from "../../neuro/network.js";

// The sizes of what kernels/assembly/dense/layout.ts describes.

export type DenseWorkspace = Workspace<Kernels>;

export const tileRows = 272;
export const lineBytes = tileRows * 4;

export const paddedWidth = (inputs: number) => (inputs + 4) & ~3;
export const recordBytes = (inputs: number) => paddedWidth(inputs) * 4 + 16;
export const tileBytes = (inputs: number) => recordBytes(inputs) * tileRows;

export { parameterCount };

/** The work of taking one row forward and back: the products, then what is done to each input, unit and class. */
export function passWork(sizes: readonly number[]): number {
  const products = 3 * parameterCount(sizes) - sizes[0] * sizes[1];
  const values = sizes.reduce((total, size) => total + size);
  return 0.04 * products + 0.2 * values + 0.5 * sizes[sizes.length - 1] + 2;
}

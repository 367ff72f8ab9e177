import { sum } from "../../core/arrays.js";
import type { Kernels } from "../../kernels/generated/dense.js";
import type { Workspace } from "../../kernels/workspace.js";

// The sizes of what kernels/assembly/dense/layout.ts describes.

export type DenseWorkspace = Workspace<Kernels>;

export const tileRows = 272;
export const lineBytes = tileRows * 4;

export const paddedWidth = (inputs: number) => (inputs + 4) & ~3;
export const recordBytes = (inputs: number) => paddedWidth(inputs) * 4 + 16;
export const tileBytes = (inputs: number) => recordBytes(inputs) * tileRows;

/** The size of `count` vectors as kernels/assembly/dense/panels.ts packs them. */
export const panelBytes = (count: number, depth: number) => (count + 8) * (2 * depth + 12);

/** Room for both operands of any product of a network. */
export function roundingBytes(sizes: readonly number[]): number {
  const operands = sizes.slice(1).map((units, layer) => {
    const [narrow, wide] = [units, paddedWidth(sizes[layer]), tileRows]
      .sort((first, second) => first - second)
      .slice(1);
    return panelBytes(wide + 8, narrow + 8);
  });
  return 2 * Math.max(...operands);
}

/** The work of one multiplication and addition in a layer. Rounding halves it, at a cost for each input and unit. */
export function productWork(inputs: number, units: number, rounds: boolean): number {
  return rounds ? Math.min(0.04, 0.021 + 0.18 / inputs + 0.18 / units) : 0.04;
}

/** The work of taking one row forward and back: the products, then what is done to each input, unit and class. */
export function passWork(sizes: readonly number[], rounds = false): number {
  const products = sizes.slice(1).map((units, layer) => {
    const inputs = sizes[layer] + 1;
    return (layer === 0 ? 2 : 3) * inputs * units * productWork(inputs, units, rounds);
  });
  return sum(products) + 0.2 * sum(sizes) + 0.5 * sizes[sizes.length - 1] + 2;
}

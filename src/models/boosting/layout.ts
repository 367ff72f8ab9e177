import type { Kernels } from "../../kernels/generated/boosting.js";
import type { Workspace } from "../../kernels/workspace.js";
import type { BoostingOptions } from "./options.js";

export type BoostingWorkspace = Workspace<Kernels>;

// The sizes of the records of src/kernels/assembly/boosting/records.ts.
export const sampleBytes = 16;
export const groupBytes = 48;
export const splitBytes = 64;
export const leafBytes = 128;

/** The kernels take 16 rows at a time. */
export const padded = (rows: number) => Math.ceil(rows / 16) * 16;

export function mostLeaves(
  { maxLeafNodes, maxDepth, minSamplesLeaf }: BoostingOptions,
  rows: number,
): number {
  const fitting = Math.floor(rows / minSamplesLeaf);
  return Math.max(2, Math.min(maxLeafNodes ?? Infinity, 2 ** (maxDepth ?? Infinity), fitting));
}

/** How many histograms a tree keeps. With fewer than it has leaves it builds some again, to the same result. */
export function keptHistograms(leaves: number, histogramBytes: number): number {
  return 2 + Math.min(leaves, Math.floor(2 ** 28 / histogramBytes));
}

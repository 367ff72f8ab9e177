import type { Matrix } from "../../core/matrix.js";
import type { Kernels } from "../../kernels/generated/tree.js";
import type { Workspace } from "../../kernels/workspace.js";
import type { Dataset } from "../dataset.js";

export type TreeWorkspace = Workspace<Kernels>;

/** Rows are turned into columns in blocks that stay in the processor's cache. */
const valuesPerBlock = 4096;
const fewestBlockRows = 16;
const rowsPerFlagBlock = 512;

/** Copies a matrix in, one column after another, and returns its address. */
function uploadColumns(workspace: TreeWorkspace, { data, rows, columns }: Matrix): number {
  const address = workspace.reserve(data.byteLength);
  const blockRows = Math.max(fewestBlockRows, Math.floor(valuesPerBlock / columns));
  workspace.scoped(() => {
    const block = workspace.reserve(blockRows * columns * 8);
    const view = workspace.view(Float64Array, block, blockRows * columns);
    for (let start = 0; start < rows; start += blockRows) {
      const count = Math.min(blockRows, rows - start);
      view.set(data.subarray(start * columns, (start + count) * columns));
      workspace.kernels.transposeRows(block, count, columns, address + start * 8, rows * 8);
    }
  });
  return address;
}

/** Weights as the kernels take them: where there are none, each row has 1. */
export function uploadWeights(
  workspace: TreeWorkspace,
  weights: Float64Array | undefined,
  rows: number,
): number {
  if (weights) return workspace.copy(weights);
  const address = workspace.reserve(rows * 8);
  workspace.view(Float64Array, address, rows).fill(1);
  return address;
}

/** Gives the kernels the rows, with each training column ranked. Returns the bytes of one node. */
export function uploadData(workspace: TreeWorkspace, training: Dataset, validation?: Dataset): number {
  const { kernels } = workspace;
  const { rows, columns } = training.features;
  const heldOutRows = validation?.features.rows ?? 0;
  const nodeBytes = kernels.setShape(rows, columns, training.classes.length, heldOutRows);
  kernels.layOut(workspace.reserve(kernels.layOut(0)));
  kernels.setLabels(
    workspace.copy(training.labels),
    validation ? workspace.copy(validation.labels) : 0,
    uploadWeights(workspace, validation?.weights, heldOutRows),
  );
  const values = uploadColumns(workspace, training.features);
  const heldOut = validation ? uploadColumns(workspace, validation.features) : 0;
  for (let column = 0; column < columns; column++) {
    const bytes = kernels.rankFeature(column, values + column * rows * 8, heldOut + column * heldOutRows * 8);
    kernels.storeLevels(column, workspace.reserve(bytes));
  }
  const flags = workspace.reserve(kernels.flagBytes());
  for (let start = 0; start < rows; start += rowsPerFlagBlock)
    kernels.storeFlags(flags, start, Math.min(rows, start + rowsPerFlagBlock));
  return nodeBytes;
}

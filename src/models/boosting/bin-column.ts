import { InputError } from "../../core/errors.js";
import type { Matrix } from "../../core/matrix.js";
import type { BoostingWorkspace } from "./layout.js";

export const categoryCodes = 255;

/** Quantiles of so many rows are as good as those of all. */
const rowsForEdges = 2 ** 17;

/** How a column's values become bins. Missing values have the bin after the last. */
export type Binning = { readonly missingBin: number } & (
  | { readonly edges: Float64Array }
  | { readonly binOfCode: Uint8Array }
);

/** One column in the workspace: training rows first, then validation rows, `rows` in all with their padding. */
export interface ColumnValues {
  readonly address: number;
  readonly trainingRows: number;
  readonly rows: number;
}

/** Takes one value from each stretch of the rows, at offsets that follow no pattern in their order. */
function drawSample(values: Float64Array, sample: Float64Array): void {
  const stretch = values.length / sample.length;
  for (let index = 0; index < sample.length; index++) {
    const offset = (Math.imul(index, 0x9e3779b9) >>> 0) / 2 ** 32;
    sample[index] = values[Math.floor((index + offset) * stretch)];
  }
}

export function binNumbers(
  workspace: BoostingWorkspace,
  column: ColumnValues,
  maxBins: number,
  bins: number,
): Binning {
  const { kernels } = workspace;
  return workspace.scoped(() => {
    const count = Math.min(column.trainingRows, rowsForEdges);
    const address = workspace.reserve(8 * count);
    const scratch = workspace.reserve(kernels.edgeScratchBytes(count));
    const values = workspace.view(Float64Array, column.address, column.trainingRows);
    const sample = workspace.view(Float64Array, address, count);
    if (count < values.length) drawSample(values, sample);
    else sample.set(values);
    const missingBin = kernels.findEdges(address, count, maxBins, scratch);
    kernels.assignBins(column.address, column.rows, missingBin, bins);
    return { missingBin, edges: workspace.view(Float64Array, kernels.edgesAt(), missingBin).slice() };
  });
}

export function checkCodes({ data, columns }: Matrix, column: number): void {
  for (let at = column; at < data.length; at += columns) {
    const code = data[at];
    if ((code >>> 0 === code && code < categoryCodes) || Number.isNaN(code)) continue;
    throw new InputError(
      `Row ${Math.floor(at / columns)}, column ${column} of X is ${code}, but categoricalFeatures must hold ` +
        `whole numbers from 0 to ${categoryCodes - 1}. Number the categories, and merge the rarest if there are more.`,
    );
  }
}

/** Each code of the training rows gets a bin, and any other counts as missing. */
export function binCategories(workspace: BoostingWorkspace, column: ColumnValues, address: number): Binning {
  const codes = workspace.view(Float64Array, column.address, column.rows);
  const bins = workspace.view(Uint8Array, address, column.rows);
  const seen = new Uint8Array(categoryCodes + 1);
  for (let row = 0; row < bins.length; row++) bins[row] = codes[row] >= 0 ? codes[row] : categoryCodes;
  for (let row = 0; row < column.trainingRows; row++) seen[bins[row]] = 1;
  seen[categoryCodes] = 0;
  const missingBin = Math.max(1, seen.filter(Boolean).length);
  let next = 0;
  const binOfCode = seen.map((isSeen) => (isSeen ? next++ : missingBin));
  for (let row = 0; row < bins.length; row++) bins[row] = binOfCode[bins[row]];
  return { missingBin, binOfCode };
}

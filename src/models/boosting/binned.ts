import { InputError } from "../../core/errors.js";
import { acquireWorkspace } from "../../kernels/generated/boosting.js";
import type { Dataset } from "../dataset.js";
import { type Binning, binCategories, binNumbers, checkCodes } from "./bin-column.js";
import { cellLists, type Lane, packRows, shareLanes } from "./lanes.js";
import { type BoostingWorkspace, groupBytes, padded } from "./layout.js";

/** Some rows of a dataset. Listing them spares a copy of the features. */
export interface Part {
  readonly dataset: Dataset;
  readonly rows: Int32Array;
}

export type BinnedColumn = Binning & {
  /** Its position in the features. */
  readonly feature: number;
  readonly bins: number;
  readonly binCount: number;
};

/** Training and validation rows as bins, in a workspace whose kernels are set to use them. */
export interface BinnedTable {
  readonly workspace: BoostingWorkspace;
  readonly training: Part;
  readonly validation: Part;
  /** The columns that vary, in the order that the kernels number them. */
  readonly columns: readonly BinnedColumn[];
  readonly histogramBytes: number;
}

/** As many values as one cache line of a row holds. */
const columnsAtOnce = 8;

function copyColumns(
  { dataset, rows }: Part,
  first: number,
  width: number,
  target: Float64Array,
  stride: number,
) {
  const { data, columns } = dataset.features;
  // Within a tile, reading down a column lets the cache misses of many rows overlap.
  for (let tile = 0; tile < rows.length; tile += 64) {
    const end = Math.min(tile + 64, rows.length);
    for (let column = 0; column < width; column++) {
      const from = first + column;
      const to = column * stride;
      for (let index = tile; index < end; index++) target[to + index] = data[rows[index] * columns + from];
    }
  }
}

function binColumns(
  workspace: BoostingWorkspace,
  training: Part,
  validation: Part,
  maxBins: number,
  categorical: ReadonlySet<number>,
): BinnedColumn[] {
  const featureCount = training.dataset.features.columns;
  const trainingRows = training.rows.length;
  const rows = padded(trainingRows) + padded(validation.rows.length);
  const allBins = workspace.reserve(rows * featureCount);
  const columns: BinnedColumn[] = [];
  workspace.scoped(() => {
    const values = workspace.allocate(8 * rows * columnsAtOnce);
    for (let feature = 0; feature < featureCount; feature++) {
      if (feature % columnsAtOnce === 0) {
        const width = Math.min(columnsAtOnce, featureCount - feature);
        const target = workspace.view(Float64Array, values, rows * columnsAtOnce);
        copyColumns(training, feature, width, target, rows);
        copyColumns(validation, feature, width, target.subarray(padded(trainingRows)), rows);
      }
      const column = { address: values + 8 * rows * (feature % columnsAtOnce), trainingRows, rows };
      const bins = allBins + rows * feature;
      const binning = categorical.has(feature)
        ? binCategories(workspace, column, bins)
        : binNumbers(workspace, column, maxBins, bins);
      const hasMissing = workspace.view(Uint8Array, bins, trainingRows).includes(binning.missingBin);
      columns.push({ ...binning, feature, bins, binCount: binning.missingBin + Number(hasMissing) });
    }
  });
  return columns.filter((column) => column.binCount > 1);
}

/** Writes the kernels' `Column` records. */
function describeColumns(workspace: BoostingWorkspace, lanes: readonly Lane<BinnedColumn>[]) {
  const records: number[] = [];
  let histogramBytes = 0;
  for (const [lane, { members }] of lanes.entries()) {
    for (const { column, binOfCell } of members) {
      const { bins, missingBin, binCount } = column;
      const groups = Math.ceil(binCount / 4);
      const shared =
        members.length > 1 ? [workspace.copy(cellLists(binOfCell, binCount)), binOfCell.length] : [0, 0];
      records.push(bins, missingBin, groups, Number("binOfCode" in column), lane, ...shared, histogramBytes);
      histogramBytes += groups * groupBytes;
    }
  }
  return { records: workspace.copy(Uint32Array.from(records)), histogramBytes };
}

export function binTable(
  training: Part,
  validation: Part,
  maxBins: number,
  categorical: readonly number[],
): BinnedTable {
  const { features } = training.dataset;
  for (const column of categorical) {
    if (column >= features.columns) {
      throw new InputError(
        `categoricalFeatures names column ${column}, but the columns of X are 0 to ${features.columns - 1}.`,
      );
    }
    checkCodes(features, column);
  }
  const workspace = acquireWorkspace();
  const rows = training.rows.length;
  const lanes = shareLanes(
    workspace,
    binColumns(workspace, training, validation, maxBins, new Set(categorical)),
    rows,
  );
  const columns = lanes.flatMap(({ members }) => members.map(({ column }) => column));
  const { records, histogramBytes } = describeColumns(workspace, lanes);
  const packed = packRows(workspace, lanes, rows);
  const allRows = padded(rows) + padded(validation.rows.length);
  workspace.kernels.useTable(records, columns.length, packed, lanes.length, padded(rows), allRows);
  return { workspace, training, validation, columns, histogramBytes };
}

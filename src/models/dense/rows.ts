import { indices, mean } from "../../core/arrays.js";
import type { Matrix } from "../../core/matrix.js";
import type { Scaling } from "../../predict/scaling.js";
import type { Dataset } from "../dataset.js";
import { type DenseWorkspace, paddedWidth, recordBytes, tileBytes, tileRows } from "./layout.js";

export interface Tile {
  readonly address: number;
  readonly rows: number;
}

/** Rows that are always read in the same order, so they are transposed once. */
export interface Tiles {
  readonly tiles: readonly Tile[];
  readonly rows: number;
  readonly weight: number;
}

/** Weights are stored as multiples of this, so that f32 holds them whatever their size. */
export function weightUnit({ weights }: Dataset): number {
  return (weights && mean(weights)) || 1;
}

/** Copies the rows into the workspace a tile's worth at a time. `visit` gets their address and position. */
export function forEachBlock(
  workspace: DenseWorkspace,
  { data, rows, columns }: Matrix,
  visit: (source: number, start: number, count: number) => void,
): void {
  const source = workspace.reserve(Math.min(rows, tileRows) * columns * 8 + 8);
  for (let start = 0; start < rows; start += tileRows) {
    const count = Math.min(tileRows, rows - start);
    workspace
      .view(Float64Array, source, count * columns)
      .set(data.subarray(start * columns, (start + count) * columns));
    visit(source, start, count);
  }
}

type RecordWriter = (records: number, source: number, start: number, count: number) => void;

export function recordWriter(workspace: DenseWorkspace, dataset: Dataset, scaling: Scaling): RecordWriter {
  const { kernels } = workspace;
  const inputs = scaling.columns.length;
  const [columns, centers, factors, squeezes] = [
    scaling.columns,
    scaling.centers,
    scaling.factors,
    scaling.squeezes,
  ].map((values) => {
    const address = workspace.allocate(paddedWidth(inputs) * values.BYTES_PER_ELEMENT);
    workspace
      .view(Uint8Array, address, values.byteLength)
      .set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    return address;
  });
  const isSqueezed = scaling.squeezes.some((squeeze) => squeeze > 0);
  const labels = workspace.copy(dataset.labels);
  const weights = dataset.weights ? workspace.copy(dataset.weights) : 0;
  const unit = weightUnit(dataset);
  return (records, source, start, count) => {
    kernels.scaleRows(records, inputs, source, dataset.features.columns, count, columns, centers, factors);
    if (isSqueezed) kernels.squeezeRows(records, inputs, count, squeezes);
    kernels.labelRows(records, inputs, count, labels + start * 4, weights && weights + start * 8, unit);
  };
}

/** Stores the rows as records, for batches in any order, and returns their address. `visit` sees each new block. */
export function loadRecords(
  workspace: DenseWorkspace,
  dataset: Dataset,
  scaling: Scaling,
  visit?: (records: number, count: number) => void,
): number {
  const bytes = recordBytes(scaling.columns.length);
  const records = workspace.reserve(dataset.features.rows * bytes);
  workspace.scoped(() => {
    const write = recordWriter(workspace, dataset, scaling);
    forEachBlock(workspace, dataset.features, (source, start, count) => {
      write(records + start * bytes, source, start, count);
      visit?.(records + start * bytes, count);
    });
  });
  return records;
}

export function loadTiles(workspace: DenseWorkspace, dataset: Dataset, scaling: Scaling): Tiles {
  const { rows } = dataset.features;
  const inputs = scaling.columns.length;
  const first = workspace.reserve(Math.ceil(rows / tileRows) * tileBytes(inputs));
  const tiles: Tile[] = [];
  let weight = 0;
  workspace.scoped(() => {
    const write = recordWriter(workspace, dataset, scaling);
    const records = workspace.reserve(tileBytes(inputs));
    const order = workspace.copy(indices(tileRows));
    forEachBlock(workspace, dataset.features, (source, start, count) => {
      const address = first + tiles.length * tileBytes(inputs);
      write(records, source, start, count);
      weight += workspace.kernels.gather(address, records, inputs, order, count);
      tiles.push({ address, rows: count });
    });
  });
  return { tiles, rows, weight };
}

import type { Scaling } from "../../predict/scaling.js";
import { type Dataset, takeDataset } from "../dataset.js";
import { paddedWidth, productWork, recordBytes, tileBytes, tileRows } from "../dense/layout.js";
import type { Network } from "../dense/network.js";
import { forEachBlock, loadRecords, recordWriter } from "../dense/rows.js";
import type { Batches } from "./batches.js";
import type { Rounding } from "./rounding.js";

const sampleSize = 64;

const runBytesFor = (units: number) => Math.ceil(units / 16) * 64;

/** From rows spread through the data: each input's usual value, and how many inputs of a row differ from theirs. */
function survey({ workspace, sizes: [inputs] }: Network, training: Dataset, scaling: Scaling) {
  const { rows } = training.features;
  const sample = takeDataset(
    training,
    Int32Array.from({ length: sampleSize }, (_, index) => (index * rows) / sampleSize),
  );
  const stride = recordBytes(inputs) / 4;
  const values = workspace.scoped(() =>
    workspace.view(Float32Array, loadRecords(workspace, sample, scaling), sampleSize * stride),
  );
  const usual = new Float32Array(paddedWidth(inputs));
  let unusual = 0;
  for (let input = 0; input < inputs; input++) {
    // Boyer and Moore's vote finds the value of the majority, if there is one.
    for (let at = input, lead = 0; at < values.length; at += stride) {
      if (lead === 0) usual[input] = values[at];
      lead += values[at] === usual[input] ? 1 : -1;
    }
    for (let at = input; at < values.length; at += stride) if (values[at] !== usual[input]) unusual++;
  }
  return { usual, entries: unusual / sampleSize };
}

/** The first layer's work for one row when it is stored sparse, less that when it is dense. */
function extraWork(
  [inputs, units]: readonly number[],
  entries: number,
  batchSize: number,
  rounds: boolean,
): number {
  const transposing = (0.7 * inputs * units) / Math.min(batchSize, tileRows);
  const sparse = (entries + 1) * (0.45 * (runBytesFor(units) / 16) + 1) + 0.4 * units + 12 + transposing;
  return sparse - inputs * (1.8 * units * productWork(inputs, units, rounds) + 0.2);
}

/** Stores the rows as sparse records, and returns the address of the list of their addresses. */
function loadSparse(
  { workspace, sizes: [inputs] }: Network,
  training: Dataset,
  scaling: Scaling,
  usual: number,
  rounding: Rounding,
): number {
  const order = workspace.reserve(training.features.rows * 4);
  const write = recordWriter(workspace, training, scaling);
  const records = workspace.reserve(tileBytes(inputs));
  const compact = workspace.reserve(2 * tileBytes(inputs) + 16 * tileRows);
  forEachBlock(workspace, training.features, (source, start, count) => {
    write(records, source, start, count);
    rounding.observe(records, count);
    const bytes = workspace.kernels.compactRows(compact, order + start * 4, records, inputs, count, usual);
    const stored = workspace.reserve(bytes);
    workspace.view(Uint8Array, stored, bytes).set(workspace.view(Uint8Array, compact, bytes));
    const addresses = workspace.view(Uint32Array, order + start * 4, count);
    for (let row = 0; row < count; row++) addresses[row] += stored;
  });
  return order;
}

/** Batches whose first layer skips the inputs that have their usual value, if that is quicker on these rows. */
export function sparseBatches(
  network: Network,
  training: Dataset,
  scaling: Scaling,
  rounding: Rounding,
  batchSize: number,
): Batches | undefined {
  const { workspace, sizes, parameters, sums } = network;
  if (extraWork(sizes, 0, batchSize, rounding.isWanted) >= 0) return undefined;
  const { usual, entries } = survey(network, training, scaling);
  const extra = extraWork(sizes, entries, batchSize, rounding.isWanted);
  if (extra >= 0) return undefined;
  const { gatherLabels, logLoss, sparseBackward, sparseForward } = workspace.kernels;
  const runBytes = runBytesFor(sizes[1]);
  const width = usual.length;
  const usualAddress = workspace.copy(usual);
  // The fields of SparseLayer in kernels/assembly/dense/sparse.ts.
  const buffers = [width * runBytes, width * runBytes, tileRows * runBytes];
  const layer = workspace.copy(
    Uint32Array.of(runBytes, usualAddress, ...buffers.map((bytes) => workspace.allocate(bytes))),
  );
  const tile = workspace.reserve(tileBytes(sizes[0]));
  const order = loadSparse(network, training, scaling, usualAddress, rounding);
  const { address, rowWork } = rounding.decide();
  return {
    order,
    rowWork: rowWork + extra,
    gather: (keys, count) => gatherLabels(address, tile, keys, count),
    add(keys, count, kept, seed) {
      sparseForward(address, layer, parameters, keys, count, kept, seed);
      const loss = logLoss(address, tile, count);
      sparseBackward(address, layer, parameters, sums, keys, count, kept, seed);
      return loss;
    },
  };
}

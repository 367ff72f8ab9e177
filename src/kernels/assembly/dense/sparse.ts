// The first layer, for inputs that mostly sit at their column's usual value, as one-hot columns do.
//
// A sparse record holds its size in bytes, its label and its weight, then entries. An entry is an input's number
// and its distance from the usual value. The usual values' own part is folded into the biases.

import { combine } from "../shared/vectors";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { multiply } from "./multiply";
import { backwardToFirst, forwardFromFirst } from "./passes";
import { transpose } from "./transpose";

const headerBytes = 12;
const entryBytes = 8;

@unmanaged
class SparseLayer {
  /** The size of a run of one value for each unit: a multiple of 64 bytes. */
  runBytes: usize;
  /** A padded run of each input's usual value. That of the bias is 0. */
  usual: usize;
  /** The layer's parameters or gradient, laid out as usual. */
  byUnit: usize;
  /** The same, transposed: a run for each input. */
  byInput: usize;
  /** The values or slopes of the units: a run for each row of a tile. */
  byRow: usize;
}

/** Rewrites records as sparse ones, one after another. `starts` gets where each begins; returns their total size. */
export function compactRows(
  output: usize,
  starts: usize,
  records: usize,
  inputs: i32,
  rows: i32,
  usual: usize,
): usize {
  const bytes = paddedWidth(inputs) * 4;
  let start = output;
  for (let row = 0; row < rows; row++, records += bytes + 16) {
    let end = start + headerBytes;
    for (let input = 0; input <= inputs; input++) {
      const distance = load<f32>(records + input * 4) - load<f32>(usual + input * 4);
      store<i32>(end, input);
      store<f32>(end, distance, 4);
      end += usize(distance !== 0) * entryBytes;
    }
    store<usize>(start, end - start);
    store<u64>(start, load<u64>(records + bytes), 4);
    store<usize>(starts + row * 4, start - output);
    start = end;
  }
  return start - output;
}

/** Sets 16 values to the sum over a record's entries of each one's distance times those of the run that it names. */
function sumRuns(output: usize, record: usize, runs: usize, runBytes: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = f32x4.splat(0);
  let sum2 = f32x4.splat(0);
  let sum3 = f32x4.splat(0);
  for (
    let entry = record + headerBytes, end = record + load<usize>(record);
    entry < end;
    entry += entryBytes
  ) {
    const run = runs + load<usize>(entry) * runBytes;
    const distance = v128.load32_splat(entry, 4);
    sum0 = f32x4.add(sum0, f32x4.mul(distance, v128.load(run)));
    sum1 = f32x4.add(sum1, f32x4.mul(distance, v128.load(run, 16)));
    sum2 = f32x4.add(sum2, f32x4.mul(distance, v128.load(run, 32)));
    sum3 = f32x4.add(sum3, f32x4.mul(distance, v128.load(run, 48)));
  }
  v128.store(output, sum0);
  v128.store(output, sum1, 16);
  v128.store(output, sum2, 32);
  v128.store(output, sum3, 48);
}

/** The reverse of `sumRuns`: adds 16 slopes, times each entry's distance, to the run that it names. */
function addToRuns(runs: usize, runBytes: usize, record: usize, slopes: usize): void {
  const slope0 = v128.load(slopes);
  const slope1 = v128.load(slopes, 16);
  const slope2 = v128.load(slopes, 32);
  const slope3 = v128.load(slopes, 48);
  for (
    let entry = record + headerBytes, end = record + load<usize>(record);
    entry < end;
    entry += entryBytes
  ) {
    const run = runs + load<usize>(entry) * runBytes;
    const distance = v128.load32_splat(entry, 4);
    v128.store(run, f32x4.add(v128.load(run), f32x4.mul(distance, slope0)));
    v128.store(run, f32x4.add(v128.load(run, 16), f32x4.mul(distance, slope1)), 16);
    v128.store(run, f32x4.add(v128.load(run, 32), f32x4.mul(distance, slope2)), 32);
    v128.store(run, f32x4.add(v128.load(run, 48), f32x4.mul(distance, slope3)), 48);
  }
}

/** As `gather`, for the sparse records whose addresses `order` lists, but it fills only the labels and weights. */
export function gatherLabels(address: usize, tile: usize, order: usize, rows: i32): f32 {
  const labels = networkAt(address).labelsOf(tile);
  let total: f32 = 0;
  for (let row = 0; row < i32(usedBytes(rows) / 4); row++) {
    const record = load<usize>(order + min(row, rows - 1) * 4);
    const weight: f32 = row < rows ? load<f32>(record, 8) : 0;
    store<i32>(labels + row * 4, load<i32>(record, 4));
    store<f32>(labels + row * 4, weight, lineBytes);
    total += weight;
  }
  return total;
}

/** As `forward`, for the sparse records that `order` lists. */
export function sparseForward(
  address: usize,
  sparseAddress: usize,
  parameters: usize,
  order: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  const layer = networkAt(address).layer(0);
  const sparse = changetype<SparseLayer>(sparseAddress);
  const width = paddedWidth(layer.inputs);
  const runBytes = sparse.runBytes;
  memory.copy(sparse.byUnit, parameters, layer.units * width * 4);
  transpose(sparse.byInput, runBytes, sparse.byUnit, width * 4, layer.units, width);
  const biases = sparse.byInput + runBytes * layer.inputs;
  multiply(sparse.byRow, 0, sparse.usual, 0, 4, sparse.byInput, runBytes, 1, layer.inputs, layer.units);
  combine(biases, 1, biases, 1, sparse.byRow, runBytes);
  const padded = i32(usedBytes(rows) / 4);
  for (let row = 0; row < padded; row++) {
    const record = load<usize>(order + min(row, rows - 1) * 4);
    for (let at: usize = 0; at < runBytes; at += 64)
      sumRuns(sparse.byRow + runBytes * row + at, record, sparse.byInput + at, runBytes);
  }
  transpose(layer.values, lineBytes, sparse.byRow, runBytes, padded, layer.units);
  // Transposing four units at a time may have overwritten the line of ones.
  for (let row = 0; row < padded; row++) store<f32>(layer.values + layer.units * lineBytes + row * 4, 1);
  forwardFromFirst(address, parameters, rows, kept, seed);
}

/** As `backward`, for the sparse records that `order` lists. */
export function sparseBackward(
  address: usize,
  sparseAddress: usize,
  parameters: usize,
  gradient: usize,
  order: usize,
  rows: i32,
  kept: f32,
  seed: u32,
): void {
  backwardToFirst(address, parameters, gradient, rows, kept, seed);
  const layer = networkAt(address).layer(0);
  const sparse = changetype<SparseLayer>(sparseAddress);
  const width = paddedWidth(layer.inputs);
  const runBytes = sparse.runBytes;
  transpose(sparse.byRow, runBytes, layer.slopes, lineBytes, layer.units, rows);
  memory.fill(sparse.byInput, 0, runBytes * width);
  for (let row = 0; row < rows; row++) {
    const record = load<usize>(order + row * 4);
    for (let at: usize = 0; at < runBytes; at += 64)
      addToRuns(sparse.byInput + at, runBytes, record, sparse.byRow + runBytes * row + at);
  }
  const biases = sparse.byInput + runBytes * layer.inputs;
  for (let input = 0; input < layer.inputs; input++) {
    const usual = load<f32>(sparse.usual + input * 4);
    const run = sparse.byInput + runBytes * input;
    if (usual !== 0) combine(run, 1, run, usual, biases, runBytes);
  }
  transpose(sparse.byUnit, width * 4, sparse.byInput, runBytes, width, layer.units);
  combine(gradient, 1, gradient, 1, sparse.byUnit, layer.units * width * 4);
}

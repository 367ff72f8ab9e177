// The first layer, for inputs that mostly sit at their column's usual value, as one-hot columns do.
//
// A sparse record holds its size in bytes, its label and its weight, then entries, padded with zeros to a multiple
// of four. An entry is an input's number and its distance from the usual value. The usual values' own part is folded
// into the biases.

import { multiply } from "../shared/product";
import { lineBytes, networkAt, paddedWidth, usedBytes } from "./layout";
import { backwardToFirst, forwardFromFirst } from "./passes";
import { transpose } from "./transpose";
import { combine } from "./vectors";

const headerBytes = 12;
const entryBytes = 8;
/** One input's list has room for an entry from each row of a tile, and for padding. */
const listBytes = 2 * lineBytes + 64;

@unmanaged
class SparseLayer {
  /** The size of a run of one value for each unit: a multiple of 32 bytes. */
  runBytes: usize;
  /** A padded run of each input's usual value. That of the bias is 0. */
  usual: usize;
  /** The layer's parameters or gradient, laid out as usual. */
  byUnit: usize;
  /** The same, transposed: a run for each input. */
  byInput: usize;
  /** The values or slopes of the units: a run for each row of a tile. */
  byRow: usize;
  /** A run of zeros. */
  zeros: usize;
  /** For each input, a list of the tile's entries, which there name rows; and where each list ends. */
  lists: usize;
  listEnds: usize;
}

/** Zeroes the three entries from `end` on, which pads any list to a multiple of four. */
function pad(end: usize): void {
  v128.store(end, i32x4.splat(0));
  store<u64>(end, 0, 16);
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
    pad(end);
    store<usize>(start, end - start);
    store<u64>(start, load<u64>(records + bytes), 4);
    store<usize>(starts + row * 4, start - output);
    start += headerBytes + ((end - start - headerBytes + 31) & ~31);
  }
  return start - output;
}

/** output = the sum over the entries of each one's value times the run that it names. */
function sumRuns(
  output: usize,
  entries: usize,
  end: usize,
  runs: usize,
  zeros: usize,
  runBytes: usize,
): void {
  if (entries === end) memory.fill(output, 0, runBytes);
  for (let sums = zeros; entries < end; entries += 4 * entryBytes, sums = output) {
    const run0 = runs + load<usize>(entries) * runBytes;
    const run1 = runs + load<usize>(entries, 8) * runBytes;
    const run2 = runs + load<usize>(entries, 16) * runBytes;
    const run3 = runs + load<usize>(entries, 24) * runBytes;
    const value0 = v128.load32_splat(entries, 4);
    const value1 = v128.load32_splat(entries, 12);
    const value2 = v128.load32_splat(entries, 20);
    const value3 = v128.load32_splat(entries, 28);
    for (let at: usize = 0; at < runBytes; at += 32) {
      const low01 = f32x4.add(
        f32x4.mul(value0, v128.load(run0 + at)),
        f32x4.mul(value1, v128.load(run1 + at)),
      );
      const low23 = f32x4.add(
        f32x4.mul(value2, v128.load(run2 + at)),
        f32x4.mul(value3, v128.load(run3 + at)),
      );
      v128.store(output + at, f32x4.add(v128.load(sums + at), f32x4.add(low01, low23)));
      const high01 = f32x4.add(
        f32x4.mul(value0, v128.load(run0 + at, 16)),
        f32x4.mul(value1, v128.load(run1 + at, 16)),
      );
      const high23 = f32x4.add(
        f32x4.mul(value2, v128.load(run2 + at, 16)),
        f32x4.mul(value3, v128.load(run3 + at, 16)),
      );
      v128.store(output + at, f32x4.add(v128.load(sums + at, 16), f32x4.add(high01, high23)), 16);
    }
  }
}

/** Sorts the entries of the records that `order` lists into each input's list. */
function listByInput(lists: usize, listEnds: usize, width: i32, order: usize, rows: i32): void {
  for (let input = 0; input < width; input++) store<usize>(listEnds + input * 4, lists + input * listBytes);
  for (let row = 0; row < rows; row++) {
    const record = load<usize>(order + row * 4);
    for (
      let entry = record + headerBytes, end = record + load<usize>(record);
      entry < end;
      entry += entryBytes
    ) {
      const listEnd = listEnds + load<i32>(entry) * 4;
      const place = load<usize>(listEnd);
      store<i32>(place, row);
      store<i32>(place, load<i32>(entry, 4), 4);
      store<usize>(listEnd, place + entryBytes);
    }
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
  multiply<f32>(sparse.byRow, 0, sparse.usual, 0, 4, sparse.byInput, runBytes, 1, layer.inputs, layer.units);
  combine(biases, 1, biases, 1, sparse.byRow, runBytes);
  const padded = i32(usedBytes(rows) / 4);
  for (let row = 0; row < padded; row++) {
    const record = load<usize>(order + min(row, rows - 1) * 4);
    sumRuns(
      sparse.byRow + runBytes * row,
      record + headerBytes,
      record + load<usize>(record),
      sparse.byInput,
      sparse.zeros,
      runBytes,
    );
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
  listByInput(sparse.lists, sparse.listEnds, width, order, rows);
  // The bias comes first, since every usual value needs its slopes.
  const biases = sparse.byInput + runBytes * layer.inputs;
  for (let input = layer.inputs; input >= 0; input--) {
    const run = sparse.byInput + runBytes * input;
    const end = load<usize>(sparse.listEnds + input * 4);
    pad(end);
    sumRuns(run, sparse.lists + input * listBytes, end, sparse.byRow, sparse.zeros, runBytes);
    combine(run, 1, run, load<f32>(sparse.usual + input * 4), biases, runBytes);
  }
  transpose(sparse.byUnit, width * 4, sparse.byInput, runBytes, width, layer.units);
  combine(gradient, 1, gradient, 1, sparse.byUnit, layer.units * width * 4);
}

import { rankColumn, rankScratchBytes } from "../shared/rank";
import { bucketBytes } from "./buckets";
import { counterBytes, histogramBytes } from "./order";
import { Column, entryBytes, splitBytes } from "./records";
import { columnAt, data, nodeHeaderBytes, scratch } from "./state";

let next: f64 = 0;

function take(bytes: f64): usize {
  const address = usize(next);
  next += ceil(bytes / 64) * 64;
  return address;
}

/** Returns the size of one node. */
export function setShape(rowCount: i32, columnCount: i32, classCount: i32, heldOutCount: i32): i32 {
  data.rowCount = rowCount;
  data.columnCount = columnCount;
  data.classCount = classCount;
  data.heldOutCount = heldOutCount;
  data.flagCount = 0;
  data.countBits = 32 - clz(rowCount);
  data.nodeBytes = nodeHeaderBytes + classCount * (heldOutCount > 0 ? 16 : 8) + ((columnCount + 63) >> 6) * 8;
  return i32(data.nodeBytes);
}

/** Divides the memory from `start` among the working arrays, and returns how many bytes they need. */
export function layOut(start: usize): f64 {
  const rows = f64(data.rowCount + 4);
  const columns = f64(data.columnCount);
  const classes = f64(data.classCount);
  next = f64(start);
  data.columns = take(columns * f64(offsetof<Column>()));
  scratch.histogram = take(f64(histogramBytes));
  scratch.counters = take(f64(counterBytes));
  scratch.features = take(columns * 4);
  scratch.drawn = take(columns * 4);
  scratch.swaps = take(columns * 4);
  scratch.localLabels = take(classes * 4);
  scratch.classMasses = take(classes * 8);
  scratch.leftMasses = take(classes * 8);
  scratch.classTerms = take(classes * 8);
  scratch.rowMasses = take(classes * 8);
  scratch.flagCounts = take((classes + 1) * (columns + 32) * 4);
  scratch.keys = take(rows * 4);
  scratch.rows = take(rows * 8);
  scratch.heldOutRows = take(f64(data.heldOutCount) * 8);
  scratch.masses = take(rows * 8);
  scratch.sampleRows = take(rows * 4);
  scratch.sampleLabels = take(rows * 4);
  scratch.sampleMasses = take(rows * 8);
  scratch.entries = take(rows * f64(entryBytes));
  scratch.spareEntries = take(rows * f64(entryBytes));
  // Missing values may go either way, which doubles the splits. Ranking and scoring borrow this array.
  scratch.splits = take(max(2 * rows * f64(splitBytes), rankScratchBytes(data.rowCount)));
  return next - f64(start);
}

/** Labels are i32 and weights f64. */
export function setLabels(labels: usize, heldOutLabels: usize, heldOutWeights: usize): void {
  data.labels = labels;
  data.heldOutLabels = heldOutLabels;
  data.heldOutWeights = heldOutWeights;
  memory.fill(scratch.histogram, 0, histogramBytes);
}

/** Ranks a column of f64 `values`, which it overwrites. Returns the bytes that `storeLevels` needs. */
export function rankFeature(feature: i32, values: usize, heldOut: usize): i32 {
  const column = columnAt(feature);
  const levelCount = rankColumn(values, data.rowCount, scratch.keys, scratch.splits);
  const last = load<f64>(values + (levelCount - 1) * 8);
  column.values = values;
  column.heldOut = heldOut;
  column.levelCount = levelCount;
  column.valueCount = last - last === 0 ? levelCount : levelCount - 1;
  column.shift = levelCount <= 256 ? 0 : levelCount <= 65536 ? 1 : 2;
  column.mask = -1 >>> (32 - (8 << column.shift));
  column.flag = levelCount === 2 ? data.flagCount++ : -1;
  store<i32>(scratch.features + feature * 4, feature);
  column.bucketsPerUnit = -1;
  return bucketBytes(column) + (data.rowCount << column.shift) + 4;
}

/** Narrows the levels that `rankFeature` has just found. */
export function storeLevels(feature: i32, memory: usize): void {
  const column = columnAt(feature);
  const step: usize = 1 << column.shift;
  const levels = memory + bucketBytes(column);
  column.buckets = memory;
  column.levels = levels;
  for (
    let at = scratch.keys, end = at + data.rowCount * 4, target = levels;
    at < end;
    at += 4, target += step
  )
    store<i32>(target, load<i32>(at));
}

/** Copies `count` rows of `width` f64 values into columns that start `stride` bytes apart. */
export function transposeRows(rows: usize, count: i32, width: i32, columns: usize, stride: usize): void {
  for (let column = 0; column < width; column++) {
    let source = rows + column * 8;
    for (let at = columns + column * stride, end = at + count * 8; at < end; at += 8, source += width * 8)
      store<u64>(at, load<u64>(source));
  }
}

import { rankColumn, rankScratchBytes } from "../shared/rank";

/** The upper edges of a column's bins, then infinities up to 256 values, then room for searches of missing values. */
const edges = memory.data(384 * 8, 16);

export function edgesAt(): usize {
  return edges;
}

/** Just past the middle, so that a value exactly between the two falls the same way in any unit. */
function between(low: f64, high: f64): f64 {
  const edge = low * 0.4999 + high * 0.5001;
  return edge >= low && edge < high ? edge : low;
}

/** Cuts distinct values into bins of about equal counts, and returns how many. A common value gets a bin to itself. */
function cutEdges(values: usize, counts: usize, distinct: u32, rows: u32, maxBins: u32): u32 {
  let closed: u32 = 0;
  let filled: u32 = 0;
  let rowsLeft = rows;
  for (let rank: u32 = 0; rank < distinct; rank++) {
    const count = load<u32>(counts + (rank << 2));
    const binsLeft = maxBins - closed;
    // A value joins the open bin if most of its rows fit an even share, unless there are bins enough for all.
    const fits = u64(2 * filled + count) * binsLeft <= 2 * u64(rowsLeft) && distinct - rank >= binsLeft;
    if (!fits && filled > 0) {
      const at = values + (rank << 3);
      store<f64>(edges + (closed++ << 3), between(load<f64>(at - 8), load<f64>(at)));
      rowsLeft -= filled;
      filled = 0;
    }
    filled += count;
  }
  for (let bin = closed; bin < 256; bin++) store<f64>(edges + (bin << 3), Infinity);
  return closed + 1;
}

export function edgeScratchBytes(count: u32): f64 {
  return rankScratchBytes(count) + 4 * f64(count) + 16;
}

/** Finds the edges for a sample of a column, which it overwrites, and returns the number of bins. */
export function findEdges(sample: usize, count: u32, maxBins: u32, scratch: usize): u32 {
  const ranks = scratch;
  const counts = (ranks + (count << 2) + 15) & ~15;
  const distinct = u32(rankColumn(sample, count, ranks, counts));
  memory.fill(counts, 0, distinct << 2);
  for (let at = ranks, end = ranks + (count << 2); at < end; at += 4) {
    const counter = counts + (load<u32>(at) << 2);
    store<u32>(counter, load<u32>(counter) + 1);
  }
  const last = distinct - 1;
  if (!Number.isNaN(load<f64>(sample + (last << 3))))
    return cutEdges(sample, counts, distinct, count, maxBins);
  return cutEdges(sample, counts, last, count - load<u32>(counts + (last << 2)), maxBins);
}

/** One step of a binary search for each value. Taking all of them a step at a time lets the searches overlap. */
function narrow(values: usize, count: u32, step: u32, bins: usize): void {
  const probes = edges + ((step - 1) << 3);
  for (let from = values, to = bins, end = bins + count; to < end; from += 8, to++) {
    const bin = u32(load<u8>(to));
    store<u8>(to, bin + step * u32(load<f64>(probes + (bin << 3)) < load<f64>(from)));
  }
}

function assignTile(values: usize, count: u32, missingBin: u32, bins: usize): void {
  for (let row: u32 = 0; row < count; row++) {
    store<u8>(bins + row, missingBin * u32(Number.isNaN(load<f64>(values + (row << 3)))));
  }
  for (let step = (u32(1) << (32 - clz(missingBin - 1))) >> 1; step > 0; step >>= 1)
    narrow(values, count, step, bins);
}

/** Finds each value's bin among the edges last found. No edge is below a missing value, so it stays in its own. */
export function assignBins(values: usize, count: u32, missingBin: u32, bins: usize): void {
  for (let row: u32 = 0; row < count; row += 2048) {
    assignTile(values + (row << 3), min<u32>(2048, count - row), missingBin, bins + row);
  }
}

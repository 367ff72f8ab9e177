import { rankColumn, rankScratchBytes } from "../shared/rank";

/** The upper edges of a column's bins, then infinities up to 256 values. */
const edges = memory.data(256 * 8, 16);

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

function advance(at: usize, step: usize, value: f64): usize {
  return at + (step & -usize(value > load<f64>(edges - 8 + at + step)));
}

function binOf(at: usize, value: f64, missingBin: u32): u32 {
  return select<u32>(missingBin, u32(at >> 3), Number.isNaN(value));
}

/** Finds each value's bin by branchless binary search, four at a time. `count` is a multiple of 4. */
export function assignBins(values: usize, count: u32, missingBin: u32, bins: usize): void {
  const widest = (usize(1) << (32 - clz(missingBin - 1))) << 2;
  for (let from = values, to = bins; to < bins + count; from += 32, to += 4) {
    const first = load<f64>(from);
    const second = load<f64>(from, 8);
    const third = load<f64>(from, 16);
    const fourth = load<f64>(from, 24);
    let firstAt: usize = 0;
    let secondAt: usize = 0;
    let thirdAt: usize = 0;
    let fourthAt: usize = 0;
    for (let step = widest; step >= 8; step >>= 1) {
      firstAt = inline.always(advance(firstAt, step, first));
      secondAt = inline.always(advance(secondAt, step, second));
      thirdAt = inline.always(advance(thirdAt, step, third));
      fourthAt = inline.always(advance(fourthAt, step, fourth));
    }
    store<u8>(to, inline.always(binOf(firstAt, first, missingBin)));
    store<u8>(to, inline.always(binOf(secondAt, second, missingBin)), 1);
    store<u8>(to, inline.always(binOf(thirdAt, third, missingBin)), 2);
    store<u8>(to, inline.always(binOf(fourthAt, fourth, missingBin)), 3);
  }
}

/** The upper edges of a column's bins, then infinities up to 256 values. */
const edges = memory.data(256 * 8, 16);

export function edgesAt(): usize {
  return edges;
}

const slotCount = 1024;
const slots = memory.data(slotCount * 8, 16);
const empty: i64 = -1;

/** Copies the values that are not missing, and returns how many there are. */
export function copyPresent(values: usize, count: u32, target: usize): u32 {
  let to = target;
  for (let at = values, end = values + (count << 3); at < end; at += 8) {
    const value = load<f64>(at);
    store<f64>(to, value + 0.0);
    to += usize(!Number.isNaN(value)) << 3;
  }
  return u32((to - target) >> 3);
}

/** With at most `limit` distinct values, leaves just those, so that there is little to sort. Returns the new count. */
export function keepDistinct(values: usize, count: u32, limit: u32): u32 {
  memory.fill(slots, 255, slotCount * 8);
  let distinct: u32 = 0;
  for (let at = values, end = values + (count << 3); at < end; at += 8) {
    const bits = load<i64>(at);
    let slot = usize((u32(bits ^ (bits >>> 32)) * 0x9e3779b9) >>> 22);
    while (load<i64>(slots + (slot << 3)) !== bits) {
      if (load<i64>(slots + (slot << 3)) !== empty) slot = (slot + 1) & (slotCount - 1);
      else if (distinct++ === limit) return count;
      else store<i64>(slots + (slot << 3), bits);
    }
  }
  for (let at = slots, to = values; at < slots + slotCount * 8; at += 8) {
    if (load<i64>(at) === empty) continue;
    store<i64>(to, load<i64>(at));
    to += 8;
  }
  return distinct;
}

/** Just past the middle, so that a value exactly between the two falls the same way in any unit. */
function between(low: f64, high: f64): f64 {
  const edge = low * 0.4999 + high * 0.5001;
  return edge >= low && edge < high ? edge : low;
}

/** Cuts sorted values into bins of about equal counts, and returns how many. A common value gets a bin to itself. */
export function cutEdges(sorted: usize, count: u32, maxBins: u32): u32 {
  let closed: u32 = 0;
  let binStart: u32 = 0;
  for (let start: u32 = 0, end: u32 = 0; start < count; start = end) {
    const value = load<f64>(sorted + (start << 3));
    while (end < count && load<f64>(sorted + (end << 3)) === value) end++;
    // The run joins the open bin if most of it fits within an even share of the rows that are left.
    const fits = u64(start + end - 2 * binStart) * (maxBins - closed) <= 2 * u64(count - binStart);
    if (fits || start === binStart) continue;
    store<f64>(edges + (closed++ << 3), between(load<f64>(sorted + ((start - 1) << 3)), value));
    binStart = start;
  }
  for (let bin = closed; bin < 256; bin++) store<f64>(edges + (bin << 3), Infinity);
  return closed + 1;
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

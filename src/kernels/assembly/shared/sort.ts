/** An item is 16 bytes: an unsigned 64-bit key, then 8 bytes that travel with it. */
export const itemBytes: usize = 16;

const largestDigit = 11;
const shortRun = 24;

/** A run longer than `shortRun` uses up 5 key bits or more, so 13 levels of counters are enough. */
export const sortCounterBytes: usize = 13 * (4 << largestDigit);

/** A key that sorts as the number does. Both zeros get the same key. */
export function keyOf(value: f64): u64 {
  const bits = reinterpret<i64>(value === 0 ? 0 : value);
  return bits ^ ((bits >> 63) | i64.MIN_VALUE);
}

export function numberOf(key: u64): f64 {
  return reinterpret<f64>(key ^ ((~i64(key) >> 63) | i64.MIN_VALUE));
}

/** Deals items into buckets by the highest bits in which they differ, until every bucket is short. */
function distribute(items: usize, count: i32, spare: usize, counters: usize): void {
  const end = items + count * itemBytes;
  let lowest = u64.MAX_VALUE;
  let highest: u64 = 0;
  for (let at = items; at < end; at += itemBytes) {
    lowest = min(lowest, load<u64>(at));
    highest = max(highest, load<u64>(at));
  }
  if (lowest === highest) return;
  const digitBits = min(largestDigit, 32 - clz(count));
  const shift = u64(max(0, 64 - i32(clz(highest - lowest)) - digitBits));
  const countersEnd = counters + (usize((highest - lowest) >> shift) + 1) * 4;
  memory.fill(counters, 0, countersEnd - counters);
  for (let at = items; at < end; at += itemBytes) {
    const counter = counters + usize((load<u64>(at) - lowest) >> shift) * 4;
    store<usize>(counter, load<usize>(counter) + itemBytes);
  }
  for (let counter = counters, next = spare; counter < countersEnd; counter += 4) {
    const bytes = load<usize>(counter);
    store<usize>(counter, next);
    next += bytes;
  }
  for (let at = items; at < end; at += itemBytes) {
    const counter = counters + usize((load<u64>(at) - lowest) >> shift) * 4;
    const target = load<usize>(counter);
    v128.store(target, v128.load(at));
    store<usize>(counter, target + itemBytes);
  }
  memory.copy(items, spare, end - items);
  for (let counter = counters, start = spare; counter < countersEnd; counter += 4) {
    const length = i32((load<usize>(counter) - start) / itemBytes);
    if (length > shortRun) distribute(items + (start - spare), length, start, countersEnd);
    start = load<usize>(counter);
  }
}

function insertionSort(items: usize, count: i32): void {
  for (let next = items + itemBytes, end = items + count * itemBytes; next < end; next += itemBytes) {
    const key = load<u64>(next);
    if (key >= load<u64>(next - itemBytes)) continue;
    const item = v128.load(next);
    let at = next;
    for (; at > items && load<u64>(at - itemBytes) > key; at -= itemBytes)
      v128.store(at, v128.load(at - itemBytes));
    v128.store(at, item);
  }
}

/** A stable sort by key, in linear time. `spare` has room for the items, and `counters` is `sortCounterBytes` long. */
export function sortItems(items: usize, count: i32, spare: usize, counters: usize): void {
  if (count > shortRun) distribute(items, count, spare, counters);
  insertionSort(items, count);
}

import { itemBytes, keyOf, numberOf, sortCounterBytes, sortItems } from "./sort";

const slotBits = 11;
const slotCount = 1 << slotBits;
const mostHashed = slotCount / 4;
/** The bits of a NaN that no arithmetic gives. */
const emptySlot = u64.MAX_VALUE;
const tableBytes: usize = slotCount * 8;

/** The size of the `scratch` that `rankColumn` needs. */
export function rankScratchBytes(count: i32): f64 {
  return f64(tableBytes + sortCounterBytes) + 2 * f64(count) * f64(itemBytes);
}

/** Gives each row the slot of its value and lists the slots in use. Returns their number, or -1 if it is large. */
function hashValues(values: usize, count: i32, slots: usize, table: usize, items: usize): i32 {
  let used = 0;
  for (let slot = 0; slot < slotCount; slot += 2) v128.store(table + slot * 8, i64x2.splat(emptySlot));
  for (let row = 0; row < count; row++) {
    const bits = load<u64>(values + row * 8);
    if (bits === emptySlot) return -1;
    let slot = (u32(bits ^ (bits >> 40)) * 0x9e3779b9) >> (32 - slotBits);
    while (load<u64>(table + slot * 8) !== bits) {
      if (load<u64>(table + slot * 8) === emptySlot) {
        if (used === mostHashed) return -1;
        store<u64>(table + slot * 8, bits);
        writeItem(items + used++ * itemBytes, reinterpret<f64>(bits), slot);
      } else slot = (slot + 1) & (slotCount - 1);
    }
    store<u32>(slots + row * 4, slot);
  }
  return used;
}

function writeItem(item: usize, value: f64, position: u32): void {
  store<u64>(item, value - value === 0 ? keyOf(value) : u64.MAX_VALUE);
  store<u32>(item, position, 8);
}

/** Writes each sorted item's rank at its position in `ranks`, and the distinct values to `values`. */
function rankSorted(items: usize, count: i32, ranks: usize, values: usize): i32 {
  let rank = -1;
  let previous: u64 = 0;
  for (let at = items, end = items + count * itemBytes; at < end; at += itemBytes) {
    const key = load<u64>(at);
    rank += i32(key !== previous);
    previous = key;
    store<f64>(values + rank * 8, numberOf(key));
    store<i32>(ranks + load<u32>(at, 8) * 4, rank);
  }
  return rank + 1;
}

/**
 * Ranks `count` f64 values, which are finite or NaN. Each row's rank goes to `ranks` as an i32, and `values` is
 * overwritten with the distinct values in order, NaN last if there is one. Returns their number.
 * A column of few values is hashed, so that only those are sorted.
 */
export function rankColumn(values: usize, count: i32, ranks: usize, scratch: usize): i32 {
  const counters = scratch + tableBytes;
  const items = counters + sortCounterBytes;
  const spare = items + count * itemBytes;
  const used = hashValues(values, count, ranks, scratch, items);
  if (used < 0) {
    for (let row = 0; row < count; row++)
      writeItem(items + row * itemBytes, load<f64>(values + row * 8), row);
    sortItems(items, count, spare, counters);
    return rankSorted(items, count, ranks, values);
  }
  sortItems(items, used, spare, counters);
  const distinct = rankSorted(items, used, scratch, values);
  for (let at = ranks, end = ranks + count * 4; at < end; at += 4)
    store<i32>(at, load<i32>(scratch + load<u32>(at) * 4));
  return distinct;
}

import { Column } from "./records";

/*
 * A binary search through all of a column's values waits for main memory at nearly every step. So their range is cut
 * into equal buckets, each of which knows the last level before it, and the search starts from there.
 */

function bucketCount(column: Column): i32 {
  return (column.valueCount >> 3) + 1;
}

export function bucketBytes(column: Column): i32 {
  return (bucketCount(column) + 1) * 4;
}

/** It never falls as the value rises, whatever overflows. */
function bucketOf(column: Column, value: f64): i32 {
  return min(bucketCount(column) - 1, i32((value - column.lowest) * column.bucketsPerUnit));
}

function fillBuckets(column: Column): void {
  const values = column.values;
  const count = bucketCount(column);
  column.lowest = load<f64>(values);
  column.bucketsPerUnit = f64(count) / (load<f64>(values + (column.valueCount - 1) * 8) - column.lowest);
  for (let bucket = 0, level = 0; bucket <= count; bucket++) {
    while (level < column.valueCount && bucketOf(column, load<f64>(values + level * 8)) < bucket) level++;
    store<i32>(column.buckets + bucket * 4, level - 1);
  }
}

/** The last level from `low` on, and before `high`, whose value is not above `value`. That of `low` is not. */
export function levelOf(column: Column, value: f64, low: i32, high: i32): i32 {
  const values = column.values;
  let level = low;
  let end = high;
  if (high - low > 16) {
    if (column.bucketsPerUnit < 0) fillBuckets(column);
    const bucket = column.buckets + bucketOf(column, value) * 4;
    level = max(low, load<i32>(bucket));
    end = min(high, load<i32>(bucket, 4) + 1);
  }
  for (let span = end - level; span > 1; span -= span >> 1)
    level += (span >> 1) & -i32(load<f64>(values + (level + (span >> 1)) * 8) <= value);
  return level;
}

/** Rows and the 32-bit keys that they are sorted by, with room for as many again. */
export interface SortSpace {
  readonly keys: Int32Array;
  readonly order: Int32Array;
  readonly spareKeys: Int32Array;
  readonly spareOrder: Int32Array;
}

const shortRun = 24;
const mostBits = 12;
/** Every level uses at least five of a key's 32 bits, so there are at most seven. */
const bucketsByLevel = Array.from({ length: 7 }, () => new Int32Array((1 << mostBits) + 1));

function insertionSort({ keys, order }: SortSpace, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    const key = keys[next];
    if (keys[next - 1] <= key) continue;
    const row = order[next];
    let at = next;
    for (; at > start && keys[at - 1] > key; at--) {
      keys[at] = keys[at - 1];
      order[at] = order[at - 1];
    }
    keys[at] = key;
    order[at] = row;
  }
}

/** Leaves every key fewer than `shortRun` places from its sorted position. */
function distribute(space: SortSpace, start: number, end: number, level: number): void {
  const { keys, order, spareKeys, spareOrder } = space;
  let lowest = keys[start];
  let highest = lowest;
  for (let at = start + 1; at < end; at++) {
    if (keys[at] < lowest) lowest = keys[at];
    if (keys[at] > highest) highest = keys[at];
  }
  if (lowest === highest) return;
  const bits = Math.min(mostBits, 33 - Math.clz32(end - start));
  const shift = Math.max(0, 32 - Math.clz32(highest - lowest) - bits);
  const count = ((highest - lowest) >>> shift) + 1;
  const buckets = bucketsByLevel[level].fill(0, 0, count + 1);
  for (let at = start; at < end; at++) {
    spareKeys[at] = keys[at];
    spareOrder[at] = order[at];
    buckets[((keys[at] - lowest) >>> shift) + 1]++;
  }
  buckets[0] = start;
  for (let bucket = 1; bucket < count; bucket++) buckets[bucket] += buckets[bucket - 1];
  for (let at = start; at < end; at++) {
    const place = buckets[(spareKeys[at] - lowest) >>> shift]++;
    keys[place] = spareKeys[at];
    order[place] = spareOrder[at];
  }
  if (shift === 0) return;
  for (let bucket = 0, from = start; bucket < count; from = buckets[bucket++]) {
    if (buckets[bucket] - from > shortRun) distribute(space, from, buckets[bucket], level + 1);
  }
}

/** A stable radix sort whose buckets span only the keys present, so it is as quick on 50 rows as on a million. */
export function sortByKey(space: SortSpace, start: number, end: number): void {
  if (end - start > shortRun) distribute(space, start, end, 0);
  insertionSort(space, start, end);
}

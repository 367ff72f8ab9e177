/** Scores and a tag that travels with each, with room for as many again. `words` are the bits of the scores. */
export interface SortSpace {
  readonly scores: Float64Array;
  readonly words: Int32Array;
  readonly tags: Int32Array;
  readonly spareScores: Float64Array;
  readonly spareWords: Int32Array;
  readonly spareTags: Int32Array;
}

const shortRun = 24;
const mostBits = 12;
const [lowerHalf, upperHalf] = [0, 1];
const bucketsByLevel: Int32Array[] = [];

/** One half of a score's bits, as an integer that rises as the score falls. */
function keyAt(words: Int32Array, at: number, half: number): number {
  const sign = words[2 * at + 1] >> 31;
  return half === upperHalf ? ~words[2 * at + 1] ^ (sign >>> 1) : words[2 * at] ^ sign ^ 0x7fffffff;
}

/** Leaves every score fewer than `shortRun` places from its sorted position. */
function distribute(space: SortSpace, start: number, end: number, half: number, level: number): void {
  const { scores, words, tags, spareScores, spareWords, spareTags } = space;
  let lowest = keyAt(words, start, half);
  let highest = lowest;
  for (let at = start + 1; at < end; at++) {
    const key = keyAt(words, at, half);
    if (key < lowest) lowest = key;
    if (key > highest) highest = key;
  }
  if (lowest === highest) {
    if (half === upperHalf) distribute(space, start, end, lowerHalf, level);
    return;
  }
  const bits = Math.min(mostBits, 33 - Math.clz32(end - start));
  const shift = Math.max(0, 32 - Math.clz32(highest - lowest) - bits);
  const count = ((highest - lowest) >>> shift) + 1;
  bucketsByLevel[level] ??= new Int32Array((1 << mostBits) + 1);
  const buckets = bucketsByLevel[level].fill(0, 0, count + 1);
  for (let at = start; at < end; at++) {
    spareScores[at] = scores[at];
    spareTags[at] = tags[at];
    buckets[((keyAt(words, at, half) - lowest) >>> shift) + 1]++;
  }
  buckets[0] = start;
  for (let bucket = 1; bucket < count; bucket++) buckets[bucket] += buckets[bucket - 1];
  for (let at = start; at < end; at++) {
    const place = buckets[(keyAt(spareWords, at, half) - lowest) >>> shift]++;
    scores[place] = spareScores[at];
    tags[place] = spareTags[at];
  }
  for (let bucket = 0, from = start; bucket < count; from = buckets[bucket++]) {
    if (buckets[bucket] - from > shortRun) distribute(space, from, buckets[bucket], half, level + 1);
  }
}

function insertionSort({ scores, tags }: SortSpace, count: number): void {
  for (let next = 1; next < count; next++) {
    const score = scores[next];
    if (scores[next - 1] >= score) continue;
    const tag = tags[next];
    let at = next;
    for (; at > 0 && scores[at - 1] < score; at--) {
      scores[at] = scores[at - 1];
      tags[at] = tags[at - 1];
    }
    scores[at] = score;
    tags[at] = tag;
  }
}

/** A stable radix sort, highest first. Its buckets span only the scores present, so it suits 50 rows or a million. */
export function sortDescending(space: SortSpace, count: number): void {
  if (count > shortRun) distribute(space, 0, count, upperHalf, 0);
  insertionSort(space, count);
}

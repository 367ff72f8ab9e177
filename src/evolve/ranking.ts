/** Up to here, inserting into a short list beats a full sort. */
const shortList = 8;

function selectBest(scores: readonly number[], count: number): number[] {
  const best: number[] = [];
  for (let position = 0; position < scores.length && count > 0; position++) {
    const score = scores[position];
    if (best.length === count && score <= scores[best[count - 1]]) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && scores[best[place - 1]] < score; place--) best[place] = best[place - 1];
    best[place] = position;
  }
  return best;
}

/** Up to here, a bucket is left to the insertion sort. */
const smallBucket = 12;

/** Deals a part of `order` into buckets of equal ranges of score, and again within any bucket that is still large. */
function sortRoughly(scores: readonly number[], order: number[], start: number, end: number): void {
  let high = -Infinity;
  let low = Infinity;
  for (let at = start; at < end; at++) {
    const score = scores[order[at]];
    if (score > high) high = score;
    if (score < low) low = score;
  }
  if (!(high > low)) return;
  const count = end - start;
  const positions = order.slice(start, end);
  const buckets = positions.slice();
  const starts: number[] = new Array(count + 3).fill(0);
  for (let at = 0; at < count; at++) {
    const score = scores[positions[at]];
    // The extremes have buckets of their own, so that each round makes progress even if they are infinite.
    const share = (high / 2 - score / 2) / (high / 2 - low / 2);
    buckets[at] = score === high ? 0 : score === low ? count + 1 : 1 + ((share * (count - 1)) | 0);
    starts[buckets[at]]++;
  }
  starts[0] += start;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  for (let at = count - 1; at >= 0; at--) order[--starts[buckets[at]]] = positions[at];
  for (let bucket = 1; bucket <= count; bucket++) {
    if (starts[bucket + 1] - starts[bucket] > smallBucket)
      sortRoughly(scores, order, starts[bucket], starts[bucket + 1]);
  }
}

/** Orders positions by falling score, keeping ties in order. Sorting by comparisons takes several times as long. */
export function sortByScore(scores: readonly number[], positions: readonly number[]): number[] {
  const order = positions.slice();
  if (order.length > smallBucket) sortRoughly(scores, order, 0, order.length);
  for (let next = 1; next < order.length; next++) {
    const position = order[next];
    let place = next;
    for (; place > 0 && scores[order[place - 1]] < scores[position]; place--) order[place] = order[place - 1];
    order[place] = position;
  }
  return order;
}

export function positionsOf({ length }: { readonly length: number }): number[] {
  const positions = new Array<number>(length);
  for (let position = 0; position < length; position++) positions[position] = position;
  return positions;
}

/** The positions of the `count` highest scores, best first; on a tie, the earlier position comes first. */
export function bestFirst(scores: readonly number[], count = scores.length): number[] {
  return count > shortList
    ? sortByScore(scores, positionsOf(scores)).slice(0, count)
    : selectBest(scores, count);
}

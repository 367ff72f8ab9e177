/** Up to here, inserting into a short list beats a full sort. */
const shortList = 24;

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

const firstRun = 4;

/** Sorts the `firstRun` positions from `start` by insertion. */
function sortRun(scores: readonly number[], order: number[], start: number): void {
  for (let next = start + 1; next < start + firstRun && next < order.length; next++) {
    const position = order[next];
    let place = next;
    for (; place > start && scores[order[place - 1]] < scores[position]; place--)
      order[place] = order[place - 1];
    order[place] = position;
  }
}

/** Merges each two neighbouring runs of `width` positions. */
function mergeRuns(scores: readonly number[], from: readonly number[], to: number[], width: number): void {
  for (let start = 0; start < from.length; start += 2 * width) {
    const middle = Math.min(start + width, from.length);
    const end = Math.min(middle + width, from.length);
    let left = start;
    let right = middle;
    let at = start;
    while (left < middle && right < end) {
      // Arithmetic in place of a branch, which the processor would guess wrongly every other time.
      const takesRight = +(scores[from[right]] > scores[from[left]]);
      to[at++] = from[left + takesRight * (right - left)];
      right += takesRight;
      left += 1 - takesRight;
    }
    while (left < middle) to[at++] = from[left++];
    while (right < end) to[at++] = from[right++];
  }
}

/** Orders positions by falling score, keeping ties in order. `Array.sort` spends three times as long on its calls. */
export function sortByScore(scores: readonly number[], positions: readonly number[]): number[] {
  let from = positions.slice();
  for (let start = 0; start < from.length; start += firstRun) sortRun(scores, from, start);
  let to = from.length > firstRun ? positions.slice() : from;
  for (let width = firstRun; width < from.length; width *= 2) {
    mergeRuns(scores, from, to, width);
    const merged = to;
    to = from;
    from = merged;
  }
  return from;
}

export function positionsOf({ length }: { readonly length: number }): number[] {
  const positions: number[] = [];
  for (let position = 0; position < length; position++) positions.push(position);
  return positions;
}

/** The positions of the `count` highest scores, best first; on a tie, the earlier position comes first. */
export function bestFirst(scores: readonly number[], count = scores.length): number[] {
  return count > shortList
    ? sortByScore(scores, positionsOf(scores)).slice(0, count)
    : selectBest(scores, count);
}

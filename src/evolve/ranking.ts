/** Up to here, inserting into a short list beats a full sort. */
const shortList = 32;

/** The positions of the `count` highest scores, best first; on a tie, the earlier position comes first. */
export function bestFirst(scores: readonly number[], count = scores.length): number[] {
  if (count > shortList) {
    const order = scores.map((_, position) => position);
    return order.sort((first, second) => scores[second] - scores[first] || first - second).slice(0, count);
  }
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

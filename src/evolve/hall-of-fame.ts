import { genomeKey } from "../space/key.js";
import type { Layout } from "../space/layout.js";
import type { Individual } from "./individual.js";

/** How many members score at least as much. */
function placeFor(hall: readonly Individual[], score: number): number {
  let low = 0;
  for (let high = hall.length; low < high;) {
    const middle = (low + high) >> 1;
    if (hall[middle].score >= score) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(hall: Individual[], newcomer: Individual, layout: Layout): void {
  const { score, genome } = newcomer;
  const place = placeFor(hall, score);
  for (let tied = place - 1; tied >= 0 && hall[tied].score === score; tied--) {
    const other = hall[tied].genome;
    if (other === genome || genomeKey(layout, other) === genomeKey(layout, genome)) return;
  }
  hall.splice(place, 0, newcomer);
}

/** Admits any newcomers that belong among the best `size` distinct individuals. On a tie the earlier one stays. */
export function admit(
  hall: Individual[],
  newcomers: readonly Individual[],
  size: number,
  layout: Layout,
): void {
  for (let index = 0; index < newcomers.length; index++) {
    if (newcomers[index].score <= (hall.length < size ? -Infinity : hall[size - 1].score)) continue;
    insert(hall, newcomers[index], layout);
    if (hall.length > size) hall.pop();
  }
}

import { genomeKey } from "../space/genome.js";
import type { Layout } from "../space/layout.js";
import type { Individual } from "./individual.js";

/** Admits any newcomers that belong among the best `size` distinct individuals. On a tie the earlier one stays. */
export function admit(
  hall: Individual[],
  newcomers: readonly Individual[],
  size: number,
  layout: Layout,
): void {
  for (const newcomer of newcomers) {
    const { score, genome } = newcomer;
    if (score <= (hall.length < size ? -Infinity : hall[size - 1].score)) continue;
    const place = hall.findLastIndex((member) => member.score >= score) + 1;
    const isSame = (member: Individual) =>
      member.score === score &&
      (member.genome === genome || genomeKey(layout, member.genome) === genomeKey(layout, genome));
    if (hall.some(isSame)) continue;
    hall.splice(place, 0, newcomer);
    if (hall.length > size) hall.pop();
  }
}

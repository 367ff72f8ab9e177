import { genomeKey } from "../space/genome.js";
import type { Layout } from "../space/layout.js";
import type { Individual } from "./individual.js";

function insert(hall: Individual[], newcomer: Individual, layout: Layout): void {
  const { score, genome } = newcomer;
  const isSame = (member: Individual) =>
    member.score === score &&
    (member.genome === genome || genomeKey(layout, member.genome) === genomeKey(layout, genome));
  if (!hall.some(isSame)) hall.splice(hall.findLastIndex((member) => member.score >= score) + 1, 0, newcomer);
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

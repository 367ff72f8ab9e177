import { sum } from "../core/arrays.js";

/**
 * The order in which to start jobs. It is the caller's, since neighbours often share prepared data, except that a
 * long job moves ahead just before it would be left running alone at the end.
 */
export function balancedOrder(costs: readonly number[], workers: number): number[] {
  const given = Array.from(costs.keys());
  const longest = given.toSorted((first, second) => costs[second] - costs[first]);
  const order = new Set<number>();
  let remaining = sum(costs);
  for (let inGiven = 0, inLongest = 0; order.size < costs.length;) {
    while (order.has(given[inGiven])) inGiven++;
    while (order.has(longest[inLongest])) inLongest++;
    const isUrgent = costs[longest[inLongest]] * 2 * workers >= remaining - costs[given[inGiven]];
    const index = isUrgent ? longest[inLongest] : given[inGiven];
    order.add(index);
    remaining -= costs[index];
  }
  return [...order];
}

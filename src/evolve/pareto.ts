import { type Direction, type Individual, objectiveOf, scoresOf, succeeded, toScore } from "./individual.js";
import { positionsOf, sortByScore } from "./ranking.js";

/** For each objective, every individual's score. */
type Scores = readonly (readonly number[])[];

function scoresOn(individuals: readonly Individual[], objective: number, direction: Direction): number[] {
  if (objective === 0) return scoresOf(individuals);
  const scores = new Array<number>(individuals.length);
  for (let at = 0; at < scores.length; at++) {
    scores[at] = toScore(objectiveOf(individuals[at], objective), direction);
  }
  return scores;
}

function scoreTable(individuals: readonly Individual[], directions: readonly Direction[]): Scores {
  // Once compiled, `map` gives another kind of array, and V8 would compile all that reads the table again.
  return Array.from(directions, (direction, objective) => scoresOn(individuals, objective, direction));
}

/** Whether one point is at least as good as another on every objective but the first. */
function covers(table: Scores, point: number, other: number): boolean {
  for (let objective = 1; objective < table.length; objective++) {
    if (table[objective][point] < table[objective][other]) return false;
  }
  return true;
}

function isCovered(table: Scores, point: number, guards: readonly number[]): boolean {
  for (let at = guards.length - 1; at >= 0; at--) if (covers(table, guards[at], point)) return true;
  return false;
}

/** The first front that has no guard which covers the point. */
function firstOpenFront(table: Scores, point: number, guards: readonly (readonly number[])[]): number {
  let low = 0;
  for (let high = guards.length; low < high;) {
    const middle = (low + high) >> 1;
    if (isCovered(table, point, guards[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Adds a guard in place of those that it covers. */
function addGuard(table: Scores, point: number, guards: number[]): void {
  let kept = 0;
  for (let at = 0; at < guards.length; at++)
    if (!covers(table, point, guards[at])) guards[kept++] = guards[at];
  guards[kept++] = point;
  while (guards.length > kept) guards.pop();
}

/** Orders positions by one objective, and those that tie by the next. */
function sortByAll(table: Scores, positions: readonly number[], objective = 0): number[] {
  const scores = table[objective];
  const order = sortByScore(scores, positions);
  for (let start = 0, end = 1; start < order.length && objective + 1 < table.length; start = end++) {
    while (end < order.length && scores[order[end]] === scores[order[start]]) end++;
    if (end - start === 1) continue;
    const tied = sortByAll(table, order.slice(start, end), objective + 1);
    for (let at = start; at < end; at++) order[at] = tied[at - start];
  }
  return order;
}

/**
 * The positions in each front, from the best on the first objective down. In that order, a point is dominated by any
 * earlier one that covers it and differs. So a front is asked only through its guards, the members that no later one
 * covers: with two objectives, its last.
 */
function sortIntoFronts(table: Scores): number[][] {
  const fronts: number[][] = [];
  const guards: number[][] = [];
  const order = sortByAll(table, positionsOf(table[0]));
  for (let rank = 0, front = 0; rank < order.length; rank++) {
    const point = order[rank];
    const isRepeat =
      rank > 0 && table[0][point] === table[0][order[rank - 1]] && covers(table, point, order[rank - 1]);
    if (!isRepeat) front = firstOpenFront(table, point, guards);
    if (front < fronts.length) {
      fronts[front].push(point);
      addGuard(table, point, guards[front]);
    } else {
      fronts.push([point]);
      guards.push([point]);
    }
  }
  return fronts;
}

/** Adds the room that each point of a front has between its neighbours; the ends have endless room. */
function addRoom(room: number[], scores: readonly number[], order: readonly number[]): void {
  const last = order.length - 1;
  const range = scores[order[0]] / 2 - scores[order[last]] / 2;
  room[order[0]] = room[order[last]] = Infinity;
  for (let rank = 1; rank < last && range !== 0; rank++) {
    room[order[rank]] += (scores[order[rank - 1]] / 2 - scores[order[rank + 1]] / 2) / range;
  }
}

/** The individuals that no other beats on every objective, from the best on the first objective down. */
export function paretoFront(
  individuals: readonly Individual[],
  directions: readonly Direction[],
): Individual[] {
  const rivals = individuals.filter(succeeded);
  return (sortIntoFronts(scoreTable(rivals, directions))[0] ?? []).map((position) => rivals[position]);
}

/** The best `count`: front by front, the least crowded first, and failures last. */
export function bestByCrowding(
  individuals: readonly Individual[],
  directions: readonly Direction[],
  count: number,
): Individual[] {
  const rivals = individuals.filter(succeeded);
  const table = scoreTable(rivals, directions);
  const room = table[0].slice().fill(0);
  const best: Individual[] = [];
  for (const front of sortIntoFronts(table)) {
    if (best.length === count) break;
    // A front of two objectives that is sorted by one is sorted by the other too.
    for (const scores of table) addRoom(room, scores, table.length > 2 ? sortByScore(scores, front) : front);
    const order = sortByScore(room, front);
    for (let rank = 0; rank < order.length && best.length < count; rank++) best.push(rivals[order[rank]]);
  }
  if (best.length === count) return best;
  return best.concat(individuals.filter((individual) => !succeeded(individual))).slice(0, count);
}

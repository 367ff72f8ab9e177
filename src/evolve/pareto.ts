import { type Direction, type Individual, objectiveOf, scoresOf, succeeded, toScore } from "./individual.js";
import { positionsOf, sortByScore } from "./ranking.js";

/** For each objective, every individual's score. */
type Scores = readonly (readonly number[])[];

function scoresOn(individuals: readonly Individual[], objective: number, direction: Direction): number[] {
  const scores = scoresOf(individuals);
  for (let at = 0; objective > 0 && at < scores.length; at++) {
    scores[at] = toScore(objectiveOf(individuals[at], objective), direction);
  }
  return scores;
}

function scoreTable(individuals: readonly Individual[], directions: readonly Direction[]): Scores {
  return directions.map((direction, objective) => scoresOn(individuals, objective, direction));
}

function dominates(table: Scores, first: number, second: number): boolean {
  let isBetter = false;
  for (let objective = table.length - 1; objective >= 0; objective--) {
    const scores = table[objective];
    if (scores[first] < scores[second]) return false;
    if (scores[first] > scores[second]) isBetter = true;
  }
  return isBetter;
}

/** In sorted order only an earlier point can dominate a later one; with two objectives, a front's last decides. */
function isDominated(table: Scores, point: number, front: readonly number[]): boolean {
  const first = table.length > 2 ? 0 : front.length - 1;
  for (let member = front.length - 1; member >= first; member--) {
    if (dominates(table, front[member], point)) return true;
  }
  return false;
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

/** The positions in each front, from the best on the first objective down. */
function sortIntoFronts(table: Scores): number[][] {
  const fronts: number[][] = [];
  const order = sortByAll(table, positionsOf(table[0]));
  for (let rank = 0; rank < order.length; rank++) {
    const point = order[rank];
    let low = 0;
    for (let high = fronts.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (isDominated(table, point, fronts[middle])) low = middle + 1;
      else high = middle;
    }
    if (low < fronts.length) fronts[low].push(point);
    else fronts.push([point]);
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

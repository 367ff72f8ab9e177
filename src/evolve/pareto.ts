import { type Direction, type Individual, objectiveOf, succeeded, toScore } from "./individual.js";
import { bestFirst } from "./ranking.js";

interface Point {
  readonly individual: Individual;
  readonly scores: readonly number[];
}

function dominates({ scores }: Point, { scores: others }: Point): boolean {
  let isBetter = false;
  for (let objective = 0; objective < scores.length; objective++) {
    if (scores[objective] < others[objective]) return false;
    isBetter ||= scores[objective] > others[objective];
  }
  return isBetter;
}

function compareInOrder({ scores }: Point, { scores: others }: Point): number {
  let objective = 0;
  while (objective < scores.length - 1 && scores[objective] === others[objective]) objective++;
  return others[objective] - scores[objective];
}

/** In sorted order only an earlier point can dominate a later one; with two objectives, a front's last decides. */
function sortIntoFronts(individuals: readonly Individual[], directions: readonly Direction[]): Point[][] {
  const points = individuals.filter(succeeded).map((individual) => ({
    individual,
    scores: directions.map((direction, objective) => toScore(objectiveOf(individual, objective), direction)),
  }));
  const fronts: Point[][] = [];
  for (const point of points.sort(compareInOrder)) {
    const home = fronts.find((front) =>
      directions.length <= 2
        ? !dominates(front[front.length - 1], point)
        : !front.some((member) => dominates(member, point)),
    );
    if (home) home.push(point);
    else fronts.push([point]);
  }
  return fronts;
}

/** How much room each point of a front has between its neighbours; the ends have endless room. */
function crowdingDistances(front: readonly Point[]): number[] {
  const distances = front.map(() => 0);
  for (let objective = 0; objective < front[0].scores.length; objective++) {
    const values = front.map(({ scores }) => scores[objective] / 2);
    const order = bestFirst(values);
    const last = order.length - 1;
    const range = values[order[0]] - values[order[last]];
    distances[order[0]] = distances[order[last]] = Infinity;
    for (let rank = 1; rank < last && range > 0; rank++) {
      distances[order[rank]] += (values[order[rank - 1]] - values[order[rank + 1]]) / range;
    }
  }
  return distances;
}

/** The individuals that no other beats on every objective, from the best on the first objective down. */
export function paretoFront(
  individuals: readonly Individual[],
  directions: readonly Direction[],
): Individual[] {
  return (sortIntoFronts(individuals, directions)[0] ?? []).map(({ individual }) => individual);
}

/** The best `count`: front by front, the least crowded first, and failures last. */
export function bestByCrowding(
  individuals: readonly Individual[],
  directions: readonly Direction[],
  count: number,
): Individual[] {
  const best: Individual[] = [];
  for (const front of sortIntoFronts(individuals, directions)) {
    if (best.length === count) break;
    for (const position of bestFirst(crowdingDistances(front), count - best.length)) {
      best.push(front[position].individual);
    }
  }
  return best.concat(individuals.filter((individual) => !succeeded(individual))).slice(0, count);
}

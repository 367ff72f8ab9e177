import { indices } from "../../core/arrays.js";
import type { SvmBody } from "../../predict/bodies/svm.js";
import { largestLogOdds, pairOf } from "../../predict/bodies/svm-pairs.js";
import { type SupportGroup, squaredLengths } from "../../predict/bodies/svm-radial.js";
import type { Graph, Value } from "./graph.js";

/** Each class against each of its rivals, in the order of the coefficients. */
function contestsOf(classCount: number) {
  return Array.from(indices(classCount * (classCount - 1)), (position) => {
    const label = Math.floor(position / (classCount - 1));
    const rival = position % (classCount - 1);
    return { label, rival, pair: pairOf(label, rival, classCount), isLater: rival < label };
  });
}

function addRadialScores(
  graph: Graph,
  { intercepts }: SvmBody,
  groups: readonly SupportGroup[],
  points: Value,
): Value {
  const rivals = groups.length - 1;
  const own = graph.sumLastAxis(graph.apply("Mul", [points, points]), true);
  const doubled = graph.apply("Add", [points, points]);
  const sums = groups.map(({ vectors, coefficients }) => {
    const count = coefficients.length / rivals;
    if (count === 0) return graph.combine("Mul", own, new Float64Array(rivals));
    const norms = squaredLengths(vectors, count);
    const exponents = graph.apply("Sub", [
      graph.combine("Sub", graph.multiply(doubled, vectors, count), norms),
      own,
    ]);
    return graph.multiply(graph.apply("Exp", [graph.combine("Min", exponents, 0)]), coefficients, rivals);
  });
  const sides = new Int32Array(2 * intercepts.length);
  for (const [position, { pair, isLater }] of contestsOf(groups.length).entries())
    sides[2 * pair + +isLater] = position;
  return graph.sumLastAxis(graph.columns(graph.sideBySide(sums), sides, [intercepts.length, 2]), false);
}

function addCoupling(graph: Graph, scores: Value, classCount: number, votes: boolean): Value {
  const contests = contestsOf(classCount);
  const shape = [classCount, classCount - 1];
  const byClass = graph.columns(
    scores,
    contests.map(({ pair }) => pair),
    shape,
  );
  const signs = graph.numbers(
    contests.map(({ isLater }) => (isLater ? -1 : 1)),
    shape,
  );
  if (votes) {
    const laterWins = graph.combine("GreaterOrEqual", byClass, 0);
    const isLater = graph.apply("Less", [signs, graph.numbers(0)]);
    const wins = graph.cast(graph.apply("Equal", [laterWins, isLater]), "double");
    return graph.normalizeRows(graph.sumLastAxis(wins, false));
  }
  const limits = [graph.numbers(-largestLogOdds), graph.numbers(largestLogOdds)];
  const odds = graph.apply("Exp", [graph.apply("Clip", [graph.apply("Mul", [byClass, signs]), ...limits])]);
  return graph.normalizeRows(
    graph.apply("Reciprocal", [graph.combine("Add", graph.sumLastAxis(odds, false), 1)]),
  );
}

export function addSvm(graph: Graph, body: SvmBody, features: Value, classCount: number): Value {
  const { center, scale, terms, intercepts, votes } = body;
  const points = graph.combine("Mul", graph.combine("Sub", features, center), scale);
  const sums =
    terms instanceof Float32Array
      ? graph.multiply(points, terms, intercepts.length)
      : addRadialScores(graph, body, terms, points);
  const scores = graph.combine("Add", sums, intercepts);
  return classCount === 2 ? graph.toProbabilities(scores, 1) : addCoupling(graph, scores, classCount, votes);
}

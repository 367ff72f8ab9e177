import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { randomStream } from "../../src/core/random.ts";
import { judge } from "../../src/tune/search/surrogate.ts";

const random = randomStream(0, "surrogate");
const drawPoints = (length) =>
  Array.from({ length }, () => [random.uniform(), random.uniform(), random.uniform()]);

test("the promise of a point is a Gaussian process's mean and half its deviation, for 1 to 33 known points", () => {
  const relevance = [0.5, 3, 9];
  const similarity = (first, second) =>
    Math.exp(-relevance.reduce((total, each, axis) => total + each * (first[axis] - second[axis]) ** 2, 0));
  for (let count = 1; count <= 33; count++) {
    const [points, candidates] = [count, 3].map(drawPoints);
    const scores = points.map(() => random.normal());
    const nearTo = (point) => points.map((other) => similarity(point, other));
    const precision = inverse(Matrix.eye(count, count, 0.1).add(points.map(nearTo)));
    const { promises } = judge({ points, scores, relevance }, candidates);
    for (const [index, near] of candidates.map(nearTo).entries()) {
      const weights = Matrix.rowVector(near).mmul(precision);
      const [mean, explained] = [scores, near].map((vector) => weights.dot(Matrix.rowVector(vector)));
      expect(promises[index]).toBeCloseTo(mean + 0.5 * Math.sqrt(1 - explained), 3);
    }
  }
});

test("relevance moves to the axis along which the scores change", () => {
  const points = drawPoints(40);
  const scores = points.map(([, second]) => 1.4 * Math.sin(9 * second));
  let relevance = [2, 2, 2];
  for (let step = 0; step < 10; step++) ({ relevance } = judge({ points, scores, relevance }, []));
  expect(relevance[1]).toBeGreaterThan(8);
  expect(Math.max(relevance[0], relevance[2])).toBeLessThan(1);
});

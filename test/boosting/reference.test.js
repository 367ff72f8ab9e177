import { readFileSync } from "node:fs";
import { gradientBoosting, randomStream } from "darwinfit";
import { describe, expect, test } from "vitest";
import { largestDifference } from "../support/data.js";

const positives = (model, X) => model.predictProba(X).map((row) => row[1]);

describe("gradientBoosting gives scikit-learn's probabilities", () => {
  const fixture = readFileSync(new URL("../fixtures/boosting.json", import.meta.url), "utf8");
  const { X, y, weights, cases } = JSON.parse(fixture);

  test.each(cases)("with $options", ({ options, probabilities }) => {
    const model = gradientBoosting(options).fit(X, y, {
      sampleWeight: options.classWeight ? undefined : weights,
    });
    expect(largestDifference(positives(model, X), probabilities)).toBeLessThan(1e-5);
  });
});

/** The probabilities after one round, by trying every cut of every column of whole numbers below 256. */
function naiveRound(X, y, weights, { maxDepth, minSamplesLeaf, l2Regularization }) {
  const total = (rows, valueAt) => rows.reduce((sum, row) => sum + valueAt(row), 0);
  const all = [...y.keys()];
  const prior = total(all, (row) => weights[row] * y[row]) / total(all, (row) => weights[row]);
  const gradients = all.map((row) => weights[row] * (prior - y[row]));
  const hessians = all.map((row) => weights[row] * prior * (1 - prior));
  const score = (gradient, hessian) => gradient ** 2 / (hessian + l2Regularization);
  const probabilities = [];
  const bins = new Float64Array(3 * 256);
  const grow = (rows, depth) => {
    const [gradient, hessian] = [gradients, hessians].map((values) => total(rows, (row) => values[row]));
    let best = { score: score(gradient, hessian) };
    for (
      let column = 0;
      depth < maxDepth && rows.length >= 2 * minSamplesLeaf && column < X[0].length;
      column++
    ) {
      bins.fill(0);
      for (const row of rows) {
        bins[3 * X[row][column]] += gradients[row];
        bins[3 * X[row][column] + 1] += hessians[row];
        bins[3 * X[row][column] + 2]++;
      }
      for (let cut = 0, left = 0, weight = 0, count = 0; cut < 256; cut++) {
        left += bins[3 * cut];
        weight += bins[3 * cut + 1];
        count += bins[3 * cut + 2];
        if (Math.min(count, rows.length - count) < minSamplesLeaf) continue;
        const found = score(left, weight) + score(gradient - left, hessian - weight);
        if (found > best.score) best = { score: found, column, cut };
      }
    }
    if (best.cut === undefined) {
      const logOdds = Math.log(prior / (1 - prior)) - (0.1 * gradient) / (hessian + l2Regularization);
      for (const row of rows) probabilities[row] = 1 / (1 + Math.exp(-logOdds));
      return;
    }
    for (const side of [true, false])
      grow(
        rows.filter((row) => X[row][best.column] <= best.cut === side),
        depth + 1,
      );
  };
  grow(all, 0);
  return probabilities;
}

describe("a tree is the one that trying every cut finds", () => {
  const shapes = [
    ...[1, 2, 3, 5, 7, 8, 9, 17].map((columns) => ({
      rows: 200 + columns,
      columns,
      values: 255,
      maxDepth: 3,
    })),
    { rows: 9000, columns: 30, values: 2, maxDepth: 5 },
    { rows: 9000, columns: 12, values: 5, maxDepth: 5 },
    { rows: 9000, columns: 150, values: 255, maxDepth: 4 },
    { rows: 9000, columns: 3, values: 255, maxDepth: 30, minSamplesLeaf: 12 },
  ];

  test.each(shapes)("on $rows rows of $columns columns of $values values", (shape) => {
    const { rows, columns, values, maxDepth, minSamplesLeaf = 7 } = shape;
    // Gains are compared as f32, so the rows must hold no two cuts that are within a millionth of each other.
    const random = randomStream(1, "rows");
    const X = Array.from({ length: rows }, () => Array.from({ length: columns }, () => random.below(values)));
    const y = X.map((row) =>
      Number((row[0] + row.at(-1) + row[columns >> 1]) / values + random.normal() > 1.3),
    );
    const sampleWeight = y.map(() => 0.5 + random.uniform());
    const options = { maxDepth, minSamplesLeaf, l2Regularization: 1 };
    const model = gradientBoosting({ ...options, maxIter: 1, maxLeafNodes: null }).fit(X, y, {
      sampleWeight,
    });
    expect(largestDifference(positives(model, X), naiveRound(X, y, sampleWeight, options))).toBeLessThan(
      1e-5,
    );
  });
});

test("one round over three classes takes the softmax's Newton steps", () => {
  const y = Array.from({ length: 90 }, (_, row) => row % 3);
  const model = gradientBoosting({ maxIter: 1 }).fit(
    y.map((label) => [label]),
    y,
  );
  // With p = 1/3 the hessian is 3/2 x 2/9, so a row's own class steps by 2 and the others by -1.
  const own = Math.exp(0.2) / (Math.exp(0.2) + 2 * Math.exp(-0.1));
  expect(largestDifference(model.predictProba([[1]])[0], [(1 - own) / 2, own, (1 - own) / 2])).toBeLessThan(
    1e-6,
  );
});

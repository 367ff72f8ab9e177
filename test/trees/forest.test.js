import { decisionTree, randomForest } from "darwinfit";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "../support/data.js";

describe("randomForest", () => {
  const [train, unseen] = [0, 1].map((seed) =>
    blobs({ classes: 3, columns: 6, spread: 1.8, rows: 1500, seed }),
  );
  const { X, y } = train;
  const accuracyOf = (model) => shareEqual(model.predict(unseen.X), unseen.y);

  test.each([false, true])(
    "with extraTrees %s, it beats one tree, and its out-of-bag score foretells by how much",
    (extraTrees) => {
      const model = randomForest({ extraTrees, oobScore: true }).fit(X, y);
      expect(accuracyOf(model)).toBeGreaterThan(accuracyOf(decisionTree().fit(X, y)) + 0.06);
      expect(Math.abs(model.oobScore - accuracyOf(model))).toBeLessThan(0.035);
    },
  );

  test("the out-of-bag score of labels that mean nothing is that of chance", () => {
    const labels = y.map((_, row) => Math.floor(row / 3) % 2);
    expect(randomForest({ nEstimators: 30, oobScore: true }).fit(X, labels).oobScore).toBeCloseTo(0.5, 1);
  });

  test("with all rows and all columns, every tree is the decision tree", () => {
    const forest = randomForest({ nEstimators: 3, bootstrap: false, maxFeatures: null, maxDepth: 3 }).fit(
      X,
      y,
    );
    const tree = decisionTree({ maxDepth: 3 }).fit(X, y);
    expect(largestDifference(forest.predictProba(unseen.X), tree.predictProba(unseen.X))).toBeLessThan(1e-12);
    expect(largestDifference(forest.featureImportances, tree.featureImportances)).toBeLessThan(1e-12);
    expect(forest).not.toHaveProperty("oobScore");
  });

  test.each([
    [{}, 1 - Math.exp(-1)],
    [{ maxSamples: 50 }, 1 - Math.exp(-1 / 4)],
    [{ maxSamples: { fraction: 0.5 }, extraTrees: true }, 1 - Math.exp(-1 / 2)],
    [{ extraTrees: true }, 1],
  ])("with %j, a tree sees the expected share of the rows", (options, share) => {
    // Each row is a class of its own, so its probability is the share of trees that drew it.
    const labels = Array.from({ length: 200 }, (_, row) => row);
    const probabilities = randomForest(options).fit(X.slice(0, 200), labels).predictProba(X.slice(0, 200));
    const seen = probabilities.reduce((total, row, label) => total + row[label], 0) / 200;
    expect(Math.abs(seen - share)).toBeLessThan(0.015);
  });

  test("importances sum to 1 and rank noise last", () => {
    const rows = X.map((row, index) => [...row, Math.sin(index * index)]);
    const { featureImportances } = randomForest({ nEstimators: 20 }).fit(rows, y);
    expect(featureImportances.reduce((total, share) => total + share)).toBeCloseTo(1, 12);
    expect(Math.min(...featureImportances)).toBe(featureImportances[6]);
  });

  test("another seed gives another forest", () => {
    const [first, second] = [1, 2].map((seed) =>
      randomForest({ nEstimators: 2, seed }).fit(X, y).predictProba(X),
    );
    expect(first).not.toEqual(second);
  });

  test.each([{ oobScore: true }, { maxSamples: 10 }])("%j is refused without a bootstrap", (options) => {
    expect(() => randomForest({ ...options, bootstrap: false }).fit(X, y)).toThrow(/needs bootstrap/);
  });
});

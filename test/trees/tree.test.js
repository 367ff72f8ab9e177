import { readFileSync } from "node:fs";
import { decisionTree, loadModel, randomStream } from "darwinfit";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "../support/data.js";

const { tables, cases } = JSON.parse(
  readFileSync(new URL("../fixtures/trees.json", import.meta.url), "utf8"),
);
const column = (values) => values.map((value) => [value]);

describe("where no splits tie, the tree is scikit-learn's", () => {
  test.each(cases)("$table, weighted $weighted, $options", ({ table, weighted, options, ...expected }) => {
    const { X, y, unseen, weights } = tables[table];
    const model = decisionTree(options).fit(X, y, { sampleWeight: weighted ? weights : undefined });
    expect([model.depth, model.leafCount]).toEqual([expected.depth, expected.leafCount]);
    expect(largestDifference(model.predictProba(unseen), expected.probabilities)).toBeLessThan(1e-9);
    expect(largestDifference(model.featureImportances, expected.featureImportances)).toBeLessThan(1e-9);
  });
});

describe("decisionTree", () => {
  const { X, y } = blobs({ classes: 3, spread: 2 });

  test.each(["best", "random"])("with no limits, the %s splitter learns the rows by heart", (splitter) => {
    expect(decisionTree({ splitter, maxFeatures: 1 }).fit(X, y).predict(X)).toEqual(y);
  });

  test.each([5, 41, 300, 3000, 70_000])("it finds the one threshold among %i distinct values", (count) => {
    const random = randomStream(count);
    const values = Array.from({ length: count }, () => random.normal() * 10 ** (8 * random.normal()));
    const [below, above] = values.toSorted((first, second) => first - second).slice(count >> 2);
    const model = decisionTree().fit(
      column(values),
      values.map((value) => value > below),
    );
    expect(model.leafCount).toBe(2);
    const near = [0.49, 0.51].map((share) => below + share * (above - below));
    expect(model.predict(column(near))).toEqual([false, true]);
  });

  test("it makes a split that gains nothing, where the next ones do", () => {
    const rows = [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ];
    for (const criterion of ["gini", "entropy"])
      expect(decisionTree({ criterion }).fit(rows, [0, 1, 1, 0]).predict(rows)).toEqual([0, 1, 1, 0]);
  });

  test("neighbouring and extreme numbers are told apart, and the two zeros are not", () => {
    const values = [-Number.MAX_VALUE, 0, Number.MIN_VALUE, 1, 1 + Number.EPSILON, Number.MAX_VALUE];
    const labels = values.map((_, row) => row % 2);
    for (const splitter of ["best", "random"])
      expect(decisionTree({ splitter }).fit(column(values), labels).predict(column(values))).toEqual(labels);
    expect(decisionTree().fit([[0], [-0]], [0, 1]).leafCount).toBe(1);
  });

  test.each(["best", "random"])("a column's unit and offset do not matter to the %s splitter", (splitter) => {
    const [train, unseen] = [X, blobs({ seed: 1 }).X].map((rows) =>
      rows.map((row) => row.map((value) => Math.round(8 * value))),
    );
    const predictions = (change) => {
      const changed = (rows) => rows.map((row) => row.map(change));
      return decisionTree({ splitter }).fit(changed(train), y).predictProba(changed(unseen));
    };
    const expected = predictions((value) => value);
    expect(predictions((value) => value * 1e-13)).toEqual(expected);
    expect(predictions((value) => value + 1.7e12)).toEqual(expected);
  });

  test("the random splitter draws its threshold evenly between the lowest and the highest value", () => {
    const rows = column([0, 1, 2, 100]);
    const goesLeft = Array.from({ length: 4000 }, (_, seed) => {
      const model = decisionTree({ splitter: "random", maxDepth: 1, seed }).fit(rows, [0, 0, 0, 1]);
      return model.predictProba([[75]])[0][1] === 0;
    });
    expect(Math.abs(goesLeft.filter(Boolean).length / 4000 - 0.25)).toBeLessThan(0.025);
  });

  test("maxFeatures draws columns evenly, and goes on past constant ones", () => {
    const rows = X.map((row) => [...row, 7, 7, 7, 7]);
    const uses = new Array(8).fill(0);
    for (let seed = 0; seed < 400; seed++)
      uses[decisionTree({ maxFeatures: 1, maxDepth: 1, seed }).fit(rows, y).featureImportances.indexOf(1)]++;
    expect(Math.min(...uses.slice(0, 4))).toBeGreaterThan(70);
    expect(uses.reduce((total, count) => total + count)).toBe(400);
  });

  test("shares of 0 set no limit, and shares that no split can meet give one leaf", () => {
    const none = { fraction: 0 };
    const free = decisionTree({ minSamplesSplit: none, minSamplesLeaf: none, maxFeatures: none }).fit(X, y);
    expect(free.predictProba(X)).toEqual(decisionTree({ maxFeatures: 1 }).fit(X, y).predictProba(X));
    for (const options of [
      { minSamplesLeaf: { fraction: 0.51 } },
      { minSamplesSplit: 2 ** 40 },
      { minImpurityDecrease: 1 },
    ]) {
      expect(decisionTree(options).fit(X, y)).toMatchObject({
        depth: 0,
        leafCount: 1,
        featureImportances: [0, 0, 0, 0],
      });
    }
    expect(decisionTree({ minSamplesSplit: { fraction: 1 } }).fit(X, y).leafCount).toBe(2);
    expect(decisionTree({ minWeightFractionLeaf: 0.5 }).fit(X, y).leafCount).toBe(2);
  });

  test("missing rows count in the gain that minImpurityDecrease asks for", () => {
    const rows = column([1, 2, 3, 4, null, null, null, null]);
    const labels = [0, 0, 1, 1, 1, 1, 1, 1];
    expect(decisionTree({ minImpurityDecrease: 0.375 }).fit(rows, labels).leafCount).toBe(2);
    expect(decisionTree({ minImpurityDecrease: 0.376 }).fit(rows, labels).leafCount).toBe(1);
  });

  test("a missing value that training never met goes with the majority", () => {
    const rows = column([1, 2, 3]);
    expect(
      decisionTree()
        .fit(rows, [0, 0, 1])
        .predict([[null]]),
    ).toEqual([0]);
    expect(
      decisionTree()
        .fit(rows, [0, 1, 1])
        .predict([[null]]),
    ).toEqual([1]);
  });

  test.each([1e-300, 1e300])("weights of about %f give the same tree as those of about 1", (unit) => {
    const fit = (scale) =>
      decisionTree({ maxDepth: 3 }).fit(X, y, { sampleWeight: X.map((row) => scale * Math.exp(row[0])) });
    expect(largestDifference(fit(unit).predictProba(X), fit(1).predictProba(X))).toBeLessThan(1e-9);
  });

  test("nearly weightless rows do not draw the split to themselves", () => {
    const sampleWeight = X.map((row) => (row[3] > 1 ? 1e-30 : 1 + row[0] ** 2));
    const predict = (weights) =>
      decisionTree({ maxDepth: 2 }).fit(X, y, { sampleWeight: weights }).predict(X);
    expect(
      shareEqual(predict(sampleWeight), predict(sampleWeight.map((weight) => (weight < 1 ? 0 : weight)))),
    ).toBeGreaterThan(0.97);
  });

  test("Infinity among the options survives saving", () => {
    const model = decisionTree({ maxDepth: Infinity, maxLeafNodes: Infinity }).fit(X, y);
    expect(loadModel(JSON.parse(JSON.stringify(model))).predictProba(X)).toEqual(model.predictProba(X));
  });
});

import { decisionTree, gradientBoosting, randomForest, randomStream, toTable, train } from "darwinfit";
import { describe, expect, test } from "vitest";

/** Synthetic rows of `columns` numbers, a fifth of them missing, with noisy labels that keep trees growing. */
function noisyRows(count, columns, classes) {
  const random = randomStream(count, "rows");
  const X = Array.from({ length: count }, () =>
    Array.from({ length: columns }, () => (random.uniform() < 0.2 ? null : random.below(200))),
  );
  return {
    X,
    y: X.map(([first]) => (random.uniform() < 0.5 ? (first ?? 0) % classes : random.below(classes))),
  };
}

/** Many rows at once take other routes through trees than one row does. */
function expectAsAlone(model, rows, counts) {
  const alone = rows.map((row) => String(model.predictProba([row])[0]));
  for (const count of counts)
    expect(model.predictProba(rows.slice(0, count)).map(String)).toEqual(alone.slice(0, count));
}

describe("a row gets the very same probabilities alone and in a batch of any size", () => {
  const boosting = (options) => gradientBoosting({ earlyStopping: false, minSamplesLeaf: 1, ...options });
  test.each([
    ["a tree of many columns", decisionTree(), 9, 2],
    ["a tree of few columns", decisionTree(), 2, 3],
    ["a forest", randomForest({ nEstimators: 7 }), 6, 4],
    ["boosted stumps", boosting({ maxIter: 60, maxLeafNodes: 2 }), 4, 2],
    ["boosted trees of three classes", boosting({ maxIter: 12 }), 4, 3],
    [
      "boosted trees of more leaves than a batch has rows",
      boosting({ maxIter: 5, maxLeafNodes: 2000 }),
      4,
      2,
    ],
  ])("%s", (_, learner, columns, classes) => {
    const { X, y } = noisyRows(8300, columns, classes);
    expectAsAlone(learner.fit(X, y), X, [0, 63, 64, 99, 100, 1024, 1025, 8193, 8300]);
  });

  test("boosted trees that split on categories, with unknown and missing ones", async () => {
    const { X, y } = noisyRows(1500, 2, 2);
    const rows = X.map(([code, size], row) => ({ town: code && `t${code % 70}`, size, label: y[row] }));
    const { model } = await train({ data: rows, target: "label", model: "boosting", testSize: 0 });
    expect(model.toJSON().members[0].parts[0].body.nodes.categorySets).not.toBe("");
    expectAsAlone(model, [{ town: "elsewhere", size: 1 }, ...rows], [100, 1501]);
  });
});

describe("row objects", async () => {
  const rows = Array.from({ length: 9000 }, (_, row) => ({
    constructor: row % 7,
    size: row % 11,
    label: row % 7 > 3 || row % 11 > 8,
  }));
  const { model } = await train({ data: rows, target: "label", model: "tree", testSize: 0 });

  test("and a table give the same answers over several blocks", () => {
    const labels = rows.map(({ label }) => String(label));
    expect(model.predict(rows).map(String)).toEqual(labels);
    expect(model.predict(toTable(rows)).map(String)).toEqual(labels);
  });

  test("lack a column that has the name of something that every object inherits", () => {
    expect(() => model.predict([{ size: 1 }])).toThrow('lacks: "constructor"');
  });

  test("lack a column only if not one of them has it", () => {
    const without = rows.map((row) => ({ constructor: row.constructor }));
    expect(() => model.predict(without)).toThrow('lacks: "size"');
    for (const at of [0, 8999])
      expect(model.predict(without.with(at, { constructor: 0, size: undefined }))).toHaveLength(9000);
  });

  test("are each read by their own keys, the exact name first", () => {
    const given = [
      { constructor: 0, SIZE: 10 },
      { constructor: 0, SIZE: 10, size: 0 },
      { Size: 10, Constructor: 0 },
    ];
    expect(model.predict(given).map(String)).toEqual(["true", "false", "true"]);
  });
});

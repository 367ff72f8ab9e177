import { gradientBoosting, logLoss, Matrix, randomStream } from "darwinfit";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "../support/data.js";

const distinctAnswers = (model, X) => new Set(model.predictProba(X).map(String)).size;

describe("gradientBoosting", () => {
  const { X, y } = blobs({ rows: 1200, spread: 2 });
  const unseen = blobs({ rows: 1200, spread: 2, seed: 1 });

  test("keeps to maxLeafNodes, maxBins and maxLeafValue", () => {
    const oneTree = (options, rows = X) => gradientBoosting({ maxIter: 1, ...options }).fit(rows, y);
    expect(distinctAnswers(oneTree({ maxLeafNodes: 5 }), X)).toBe(5);
    const column = X.map((row) => [row[0]]);
    expect(distinctAnswers(oneTree({ maxBins: 4 }, column), column)).toBe(4);
    const capped = oneTree({ learningRate: 1, maxLeafValue: 0.25 }).predictProba(X);
    expect(Math.max(...capped.flat())).toBeCloseTo(1 / (1 + Math.exp(-0.25)), 6);
  });

  test.each(["best", "random"])("leaves no leaf under minSamplesLeaf with %s cuts", (splitter) => {
    const sampleWeight = X.map((row) => 2 + Math.sin(row[3]));
    const model = gradientBoosting({ maxIter: 1, minSamplesLeaf: 90, splitter }).fit(X, y, { sampleWeight });
    const sizes = new Map();
    for (const [share] of model.predictProba(X)) sizes.set(share, (sizes.get(share) ?? 0) + 1);
    expect(sizes.size).toBeGreaterThan(5);
    expect(Math.min(...sizes.values())).toBeGreaterThanOrEqual(90);
  });

  test.each([
    [1e-200, 0],
    [0.1, 0],
    [1e200, 0],
    [1, 1.7e12],
  ])("ignores a unit of %d and an offset of %d", (unit, offset) => {
    const evens = X.map((row) => row.map((value) => 2 * Math.round(value * 20)));
    const between = unseen.X.map((row) => row.map((value) => Math.round(value * 40)));
    const moved = (rows) => rows.map((row) => row.map((value) => value * unit + offset));
    const learner = gradientBoosting({ maxIter: 10 });
    expect(learner.fit(moved(evens), y).predictProba(moved(between))).toEqual(
      learner.fit(evens, y).predictProba(between),
    );
  });

  test.each([1e-300, 1e300])("ignores a common factor of %d in the weights", (weight) => {
    const learner = gradientBoosting({ maxIter: 5 });
    const weighted = learner.fit(X, y, { sampleWeight: y.map(() => weight) });
    expect(largestDifference(weighted.predictProba(X), learner.fit(X, y).predictProba(X))).toBeLessThan(1e-6);
  });

  test("stops early, and returns the best round's model", () => {
    const options = { earlyStopping: true, nIterNoChange: 7, maxIter: 500, tol: 0 };
    const model = gradientBoosting(options).fit(X, y);
    const losses = model.validationLossCurve;
    expect(losses).toHaveLength(model.nIter + 7);
    expect(losses[model.nIter - 1]).toBe(Math.min(...losses));
    const cutShort = gradientBoosting({ ...options, maxIter: model.nIter }).fit(X, y);
    expect(cutShort.predictProba(unseen.X)).toEqual(model.predictProba(unseen.X));
  });

  test("stops early by default only above 10,000 rows", () => {
    const curve = (rows) => {
      const data = blobs({ rows, columns: 1 });
      return gradientBoosting({ maxIter: 2 }).fit(data.X, data.y).validationLossCurve;
    };
    expect([curve(10_000).length, curve(10_001).length]).toEqual([0, 2]);
  });

  test.each([
    { subsample: 0.5 },
    { subsample: 0.2, sampling: "gradient" },
    { maxFeatures: 0.5 },
    { maxFeaturesPerTree: 0.5 },
    { splitter: "random" },
  ])("with %j, follows the seed and still learns", (options) => {
    const predict = (more) =>
      gradientBoosting({ maxIter: 40, maxLeafNodes: 4, ...more })
        .fit(X, y)
        .predictProba(unseen.X);
    expect(predict({ ...options, seed: 1 })).not.toEqual(predict(options));
    expect(logLoss(unseen.y, predict(options))).toBeLessThan(logLoss(unseen.y, predict({})) * 1.08);
  });

  test("does not diverge on 100 classes", () => {
    const random = randomStream(0, "grid");
    const labels = Array.from({ length: 1500 }, (_, row) => row % 100);
    const draw = () =>
      labels.map((label) => [label % 10, Math.floor(label / 10)].map((at) => at + random.normal() / 4));
    const model = gradientBoosting({ maxIter: 30, maxLeafNodes: 6 }).fit(draw(), labels);
    expect(logLoss(labels, model.predictProba(draw()))).toBeLessThan(1);
  });

  test("gives the gain to the column that decides, wherever it stands", () => {
    const rows = X.map((row, index) => [7, row[0], index % 2, index % 3]);
    const { featureImportances } = gradientBoosting({ maxIter: 5 }).fit(rows, y);
    expect(featureImportances).toEqual([0, 0, 1, 0]);
  });

  test("finds a threshold among more rows than its bins are cut from", () => {
    const rows = 150_000;
    const values = Float64Array.from({ length: rows }, (_, row) => row);
    const labels = Array.from(values, (value) => Number(value > 140_000));
    const features = new Matrix(values, rows, 1);
    const model = gradientBoosting({ maxIter: 3, learningRate: 1 }).fit(features, labels);
    expect(shareEqual(model.predict(features), labels)).toBeGreaterThan(0.997);
  });

  test("refuses a fit that cannot have its memory, before it starts", () => {
    const rows = 600_000;
    const labels = Array.from({ length: rows }, (_, row) => row % 1000);
    expect(() => gradientBoosting().fit(new Matrix(new Float64Array(rows), rows, 1), labels)).toThrow(
      /needs about [\d.]+ GB/,
    );
  });
});

describe("categoricalFeatures", () => {
  const codes = Array.from({ length: 254 * 12 }, (_, row) => [row % 254]);
  const isMarked = (code) => (code * code) % 7 < 2;
  const stump = gradientBoosting({
    categoricalFeatures: [0],
    maxIter: 1,
    maxLeafNodes: 2,
    learningRate: 1,
    maxLeafValue: 10,
  });

  test("one split separates any set of categories", () => {
    const labels = codes.map(([code]) => isMarked(code));
    expect(stump.fit(codes, labels).predict(codes)).toEqual(labels);
  });

  test.each([2, 6])("among %i categories, one never seen is treated as missing", (count) => {
    const rows = codes.map(([code]) => [code % 9 < 2 ? Number.NaN : 2 * (code % count)]);
    for (const side of [true, false]) {
      const model = stump.fit(
        rows,
        rows.map(([code]) => (Number.isNaN(code) ? side : code === 0)),
      );
      expect(model.predict([[Number.NaN], [1], [254], [0], [2]])).toEqual([side, side, side, true, false]);
    }
  });

  test.each([255, -1, 1.5])("the code %d is refused, naming its row", (code) => {
    expect(() => stump.fit([[0], [code]], [0, 1])).toThrow(/Row 1, column 0 of X is .* 0 to 254/);
  });

  test.each([1, 64])("a value that is no code is treated as missing, in a batch of %i", (count) => {
    const model = stump.fit(
      codes,
      codes.map(([code]) => isMarked(code)),
    );
    const answers = (value) => model.predictProba(Array(count).fill([value]));
    for (const value of [256, 258, -254, 0.5, 2.5]) expect(answers(value)).toEqual(answers(Number.NaN));
  });

  test("a column that does not exist is refused", () => {
    expect(() => gradientBoosting({ categoricalFeatures: [1] }).fit([[0], [1]], [0, 1])).toThrow(
      /names column 1/,
    );
  });
});

import { InputError, loadModel, logLoss, mlp, randomStream } from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "../support/data.js";

const { X, y } = blobs({ spread: 2, columns: 8 });
const small = { hiddenLayerSizes: [16], learningRateInit: 0.02, maxIter: 30 };
const magnitude = (weights) => weights.flat().reduce((total, weight) => total + Math.abs(weight), 0);

test("two classes need one output, so 5 columns into (16, 8) make 241 parameters", () => {
  const data = blobs({ columns: 5 });
  const model = mlp({ hiddenLayerSizes: [16, 8], maxIter: 3 }).fit(data.X, data.y);
  expect(model.parameterCount).toBe(241);
  expect(model.lossCurve).toHaveLength(3);
  expect(model.validationScores).toEqual([]);
});

describe("early stopping", () => {
  test.each(["accuracy", "loss"])(
    "by %s returns the best epoch's weights, and waits nIterNoChange",
    (scoring) => {
      const options = {
        ...small,
        earlyStopping: true,
        scoring,
        validationFraction: 0.3,
        tol: 1e-9,
        nIterNoChange: 6,
      };
      const model = mlp({ ...options, maxIter: 500 }).fit(X, y);
      const { validationScores, bestEpoch } = model;
      expect(bestEpoch).toBe(validationScores.indexOf(Math.max(...validationScores)) + 1);
      expect(validationScores).toHaveLength(bestEpoch + 7);
      expect(model.coefs).toEqual(mlp({ ...options, maxIter: bestEpoch }).fit(X, y).coefs);
    },
  );

  test.each([2, 3])("holds out each of %i classes in proportion, and scores those rows", (classes) => {
    // With nothing to learn from, the held-out scores follow from the classes' shares alone.
    const labels = Array.from({ length: 200 }, (_, row) => (row < 160 ? 0 : 1 + (row % (classes - 1))));
    const rows = labels.map(() => [1]);
    const fit = (scoring) => mlp({ ...small, earlyStopping: true, scoring }).fit(rows, labels);
    expect(Math.max(...fit("accuracy").validationScores)).toBeCloseTo(0.8, 6);
    const model = fit("loss");
    expect(Math.max(...model.validationScores)).toBeCloseTo(-logLoss(labels, model.predictProba(rows)), 5);
  });

  test("trains on all rows when no class can spare one", () => {
    const model = mlp({ ...small, earlyStopping: true }).fit([[0], [1]], [0, 1]);
    expect(model.predict([[0], [1]])).toEqual([0, 1]);
  });
});

test.each([
  ["too high a rate", X, { solver: "sgd", learningRateInit: 1e4 }],
  ["values that overflow", X.map((row) => row.map((value) => value * 1e40)), {}],
  ["values that overflow lbfgs", X.map((row) => row.map((value) => value * 1e40)), { solver: "lbfgs" }],
  ["a last step that overflows", X, { learningRateInit: 1e38, maxIter: 1, batchSize: 300 }],
])("%s is an error that says training diverged", (_, rows, options) => {
  const fit = () => mlp({ ...small, ...options }).fit(rows, y);
  expect(fit).toThrow(InputError);
  expect(fit).toThrow(/diverged.*learningRateInit/);
});

test("on one-hot columns, a row of weight 2 counts as two rows", () => {
  const rows = y.map((_, row) => Array.from({ length: 80 }, (_, column) => (column === row % 80 ? 1 : 0)));
  const learner = mlp({
    ...small,
    solver: "sgd",
    learningRateInit: 0.5,
    alpha: 1,
    lasso: 0.1,
    batchSize: 1000,
    maxIter: 5,
  });
  const weighted = learner.fit(rows, y, { sampleWeight: y.map((_, row) => (row < 100 ? 2 : 1)) });
  const repeated = learner.fit([...rows, ...rows.slice(0, 100)], [...y, ...y.slice(0, 100)]);
  expect(largestDifference(weighted.coefs, repeated.coefs)).toBeLessThan(1e-5);
});

test("weights that do not fit the layers are refused", () => {
  const { coefs, intercepts } = mlp(small).fit(X, y);
  expect(() => mlp({ initialWeights: { coefs, intercepts } }).fit(X, y)).toThrow(
    /must fit layers of 8, 100, 1/,
  );
});

test("a network too large for memory is refused before it starts", () => {
  expect(() => mlp({ hiddenLayerSizes: [30000, 30000] }).fit(X, y)).toThrow(/needs about .* GB/);
});

describe("softClip", () => {
  const learner = mlp({ ...small, softClip: 3, numericSteps: 32 });

  test("makes a column's unit and offset irrelevant", () => {
    const moved = X.map((row) =>
      row.map((value, column) => (column % 2 ? value * 1e-20 : value * 1e3 + 1e11)),
    );
    expect(
      largestDifference(learner.fit(moved, y).predictProba(moved), learner.fit(X, y).predictProba(X)),
    ).toBeLessThan(1e-4);
  });

  test("keeps a wild value from spoiling the fit", () => {
    const clean = blobs({ spread: 0.7 });
    const model = learner.fit(clean.X.with(3, [1e30, -1e30, 1e12, 0]), clean.y);
    expect(shareEqual(model.predict(clean.X), clean.y)).toBeGreaterThan(0.95);
  });

  test("is checked when a model is loaded", () => {
    const file = learner.fit(X, y).toJSON();
    file.members[0].parts[0].body.scaling.factors = "";
    expect(() => loadModel(file)).toThrow(/damaged: a network's scaling/);
  });
});

test("numericSteps let a network with no hidden layer learn bands of one column", () => {
  const rows = Array.from({ length: 600 }, (_, row) => [row]);
  const labels = rows.map(([value]) => Math.floor(value / 100) % 2);
  const accuracy = (numericSteps) => {
    const model = mlp({ hiddenLayerSizes: [], solver: "lbfgs", softClip: 3, numericSteps }).fit(rows, labels);
    return shareEqual(model.predict(rows), labels);
  };
  expect(accuracy(0)).toBeLessThan(0.7);
  expect(accuracy(12)).toBeGreaterThan(0.97);
});

test("lasso mutes columns of noise", () => {
  const random = randomStream(0, "noise");
  const rows = y.map((label) => [label + random.normal(), random.normal()]);
  const [signal, noise] = mlp({
    ...small,
    lasso: 8,
    maxIter: 200,
    learningRate: "cosine",
    nIterNoChange: 200,
  }).fit(rows, y).coefs[0];
  expect(magnitude(noise)).toBeLessThan(magnitude(signal) / 10);
});

test("averaging returns the weighted mean of the steps' weights", () => {
  const weightsAfter = (maxIter, averaging) =>
    mlp({ ...small, batchSize: 300, maxIter, averaging })
      .fit(X, y)
      .coefs.flat(2);
  const [first, second] = [1, 2].map((epochs) => weightsAfter(epochs, 0));
  const decay = Math.exp(-1 / 2);
  const expected = first.map((weight, at) => (decay * weight + second[at]) / (decay + 1));
  expect(largestDifference(weightsAfter(2, 2), expected)).toBeLessThan(1e-6);
});

test("the cosine schedule starts gently and comes to rest", () => {
  const options = { ...small, solver: "sgd", momentum: 0, batchSize: 300, maxIter: 100, nIterNoChange: 100 };
  const falls = (learningRate) => {
    const { lossCurve } = mlp({ ...options, learningRate }).fit(X, y);
    return lossCurve.slice(1).map((loss, epoch) => lossCurve[epoch] - loss);
  };
  const [cosine, constant] = [falls("cosine"), falls("constant")];
  expect(cosine[0] / constant[0]).toBeCloseTo(0.1, 1);
  expect(cosine.at(-1) / constant.at(-1)).toBeLessThan(0.01);
});

test("predictions are the same with and without WebAssembly, at any width and on columns far from 0", () => {
  for (let units = 1; units <= 33; units++) {
    const data = blobs({ rows: 130 + units, columns: 34 - units, classes: 2 + (units % 4) });
    const rows = data.X.map((row) => row.map((value) => value + 1e4));
    const model = mlp({ hiddenLayerSizes: [units, 9], activation: "tanh", maxIter: 1 }).fit(rows, data.y);
    expect(model.predictProba(rows)).toEqual(loadPlainModel(model.toJSON()).predictProba(rows));
  }
});

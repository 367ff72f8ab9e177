import { mlp } from "darwinfit";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference } from "../support/data.js";
import { fitCase, fixture } from "../support/network-fixture.js";

const activations = {
  relu: (value) => Math.max(0, value),
  tanh: Math.tanh,
  logistic: (value) => 1 / (1 + Math.exp(-value)),
  identity: (value) => value,
};

const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** The penalised mean loss, by naive loops in f64. */
function naiveLoss({ coefs, intercepts }, { X, y }, { activation, alpha, lasso }) {
  const losses = X.map((row, index) => {
    const scores = coefs.reduce((values, weights, layer) => {
      const inputs = layer === 0 ? values : values.map(activations[activation]);
      return intercepts[layer].map(
        (bias, unit) => bias + total(inputs.map((input, at) => input * weights[at][unit])),
      );
    }, row);
    if (scores.length === 1) scores.unshift(0);
    return Math.log(total(scores.map(Math.exp))) - scores[y[index]];
  });
  const squares = total(coefs.flat(2).map((weight) => weight ** 2));
  return (total(losses) + (alpha * squares) / 2 + lasso * total(coefs[0].flat().map(Math.abs))) / X.length;
}

const parameterRows = ({ coefs, intercepts }) => [...coefs.flat(), ...intercepts];

/** One step of plain descent over all rows, at a rate of 1, moves each parameter by minus its slope. */
function lossAndGradient(weights, { X, y }, options) {
  const step = { solver: "sgd", momentum: 0, learningRateInit: 1, maxIter: 1, batchSize: X.length };
  const moved = mlp({ ...options, ...step, initialWeights: weights }).fit(X, y);
  const after = parameterRows(moved).flat();
  return {
    loss: moved.lossCurve[0],
    gradient: parameterRows(weights)
      .flat()
      .map((value, at) => value - after[at]),
  };
}

function centralDifferences(weights, lossAt, step) {
  return parameterRows(weights).flatMap((row) =>
    row.map((value, at) => {
      const [above, below] = [step, -step].map((shift) => {
        row[at] = value + shift;
        return lossAt(weights);
      });
      row[at] = value;
      return (above - below) / (2 * step);
    }),
  );
}

function someWeights({ X, y }, options) {
  const { coefs, intercepts } = mlp({ ...options, maxIter: 1 }).fit(X, y);
  return { coefs, intercepts };
}

describe("the gradient matches central differences of a naive loss", () => {
  function check(shape, given, data = blobs(shape)) {
    const options = { activation: "tanh", alpha: 0.3, lasso: 0.2, ...given };
    const weights = someWeights(data, options);
    const { loss, gradient } = lossAndGradient(weights, data, options);
    const expected = centralDifferences(weights, (point) => naiveLoss(point, data, options), 1e-7);
    expect(loss).toBeCloseTo(naiveLoss(weights, data, options), 5);
    expect(largestDifference(gradient, expected)).toBeLessThan(3e-6);
  }

  test.each(Object.keys(activations))("with %s units", (activation) => {
    for (const classes of [2, 3]) check({ rows: 21, classes }, { activation, hiddenLayerSizes: [6, 3, 5] });
  });

  test("at every size from 2 to 33, and with no hidden layer", () => {
    for (let size = 2; size <= 33; size++) {
      check({ rows: size, columns: 1 + (size % 9), classes: 2 }, { hiddenLayerSizes: [35 - size] });
    }
    check({ rows: 30, columns: 33, classes: 5 }, { hiddenLayerSizes: [] });
  });

  test.each([[[9]], [[12, 3]], [[]]])(
    "on standardised one-hot columns, which are stored sparse, into %j",
    (hiddenLayerSizes) => {
      const { X, y } = blobs({ rows: 45, columns: 2, classes: 5 });
      const oneHot = (category) =>
        Array.from({ length: 30 }, (_, column) => (column === category ? 2.5 : -0.2));
      // A row has from 2 to 4 unusual values, so with the bias it takes one group of four entries or two.
      const rows = X.map((values, row) => [...oneHot(row % 41), ...values, ...oneHot(row % 37)]);
      check({}, { hiddenLayerSizes }, { X: rows, y });
    },
  );

  test("over a batch of several tiles", () => check({ rows: 601, columns: 3 }, { hiddenLayerSizes: [2] }));
});

test.each(Object.keys(activations))(
  "with dropout, the gradient of %s units is that of the thinned network",
  (activation) => {
    const data = blobs({ rows: 40, columns: 2 });
    const options = { activation, hiddenLayerSizes: [3, 3], dropout: 0.4 };
    const weights = someWeights(data, options);
    const expected = centralDifferences(weights, (point) => lossAndGradient(point, data, options).loss, 0.01);
    expect(largestDifference(lossAndGradient(weights, data, options).gradient, expected)).toBeLessThan(2e-4);
  },
);

test("dropout leaves out its share of the values and scales up the rest", () => {
  const X = Array.from({ length: 20000 }, () => [0]);
  const y = X.map((_, row) => row % 2);
  // The one hidden unit is 1, so a row scores 0 if it is dropped and 1 / 0.7 if not.
  const weights = { coefs: [[[0]], [[1]]], intercepts: [[1], [0]] };
  const { loss } = lossAndGradient(weights, { X, y }, { hiddenLayerSizes: [1], dropout: 0.3, alpha: 0 });
  expect(loss).toBeCloseTo(0.3 * Math.LN2 + 0.7 * Math.log(2 * Math.cosh(0.5 / 0.7)), 2);
});

test.each(fixture.steps)(
  "from given weights it takes scikit-learn's steps: case %#, $classes classes",
  (expected) => {
    const { model, probabilities } = fitCase(
      mlp({ ...expected.options, initialWeights: expected.start }),
      expected,
    );
    expect(largestDifference(model.lossCurve, expected.lossCurve)).toBeLessThan(1e-5);
    expect(largestDifference(probabilities, expected.probabilities)).toBeLessThan(1e-5);
  },
);

test.each(fixture.minima)("lbfgs finds scikit-learn's minimum for $classes classes", (expected) => {
  const { model, probabilities } = fitCase(
    mlp({ ...expected.options, initialWeights: expected.start }),
    expected,
  );
  expect(model.lossCurve.at(-1)).toBeCloseTo(expected.lossCurve[0], 5);
  expect(largestDifference(probabilities, expected.probabilities)).toBeLessThan(1e-3);
});

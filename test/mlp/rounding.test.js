import { logLoss, mlp, randomStream } from "darwinfit";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference } from "../support/data.js";

const length = (values) => Math.hypot(...values);

/**
 * One step of plain descent on all the rows, as each layer's change. With `isSampled` a second batch follows that has
 * no weight, and so no effect but that the first is a sample, which is rounded.
 */
function changes({ X, y }, options, isSampled) {
  const { coefs, intercepts } = mlp({ ...options, maxIter: 1, learningRateInit: 1e-30 }).fit(X, y);
  const step = { solver: "sgd", momentum: 0, alpha: 0, learningRateInit: 1, maxIter: 1, shuffle: false };
  const learner = mlp({ ...options, ...step, batchSize: X.length, initialWeights: { coefs, intercepts } });
  const moved = isSampled
    ? learner.fit([...X, X[0]], [...y, y[0]], { sampleWeight: [...y.map(() => 1), 0] })
    : learner.fit(X, y);
  return coefs.map((rows, layer) => {
    const after = [...moved.coefs[layer], moved.intercepts[layer]].flat();
    return [...rows, intercepts[layer]].flat().map((weight, at) => after[at] - weight);
  });
}

/** The largest distance of a layer's gradient in a sampled batch from its exact one, as a share of its length. */
function roundingError(data, options) {
  const exact = changes(data, options, false);
  const errors = changes(data, options, true).map(
    (layer, index) => length(layer.map((value, at) => value - exact[index][at])) / length(exact[index]),
  );
  return Math.max(...errors);
}

describe("the gradient of a sampled batch", () => {
  const options = { hiddenLayerSizes: [40, 40], activation: "tanh" };

  test("is rounded by less than a thousandth, at every remainder of the sizes", () => {
    for (let extra = 0; extra <= 33; extra++) {
      const data = blobs({ rows: 255 + extra, columns: 53 - extra, classes: 2 + extra });
      const error = roundingError(data, {
        ...options,
        hiddenLayerSizes: [30 + extra, 30 + ((5 * extra) % 34)],
      });
      expect(error).toBeLessThan(1e-3);
      expect(error).toBeGreaterThan(1e-5);
    }
  });

  test("does not overflow where rows and weights are all parallel, or all 0", () => {
    const X = Array.from({ length: 200 }, () => new Array(300).fill(1));
    const y = X.map((_, row) => Number(row === 0));
    for (const weight of [0.01, 0]) {
      const filled = (count) => new Array(count).fill(weight);
      const initialWeights = {
        coefs: [
          X[0].map(() => filled(64)),
          filled(64).map(() => filled(64)),
          filled(64).map(() => filled(1)),
        ],
        intercepts: [filled(64), filled(64), [0]],
      };
      const learner = (batchSize) =>
        mlp({
          hiddenLayerSizes: [64, 64],
          solver: "sgd",
          maxIter: 1,
          shuffle: false,
          batchSize,
          initialWeights,
        });
      const sampled = learner(200).fit([...X, X[0]], [...y, 0], { sampleWeight: [...y.map(() => 1), 0] });
      expect(largestDifference(sampled.coefs.flat(2), learner(200).fit(X, y).coefs.flat(2))).toBeLessThan(
        1e-6,
      );
    }
  });

  const { X, y } = blobs({ rows: 200, columns: 40 });
  test.each([
    ["a wild value", X.with(7, X[7].with(3, -1e6))],
    ["a column in much larger units", X.map((row) => row.with(0, row[0] * 1e5))],
    ["a column in much smaller units", X.map((row) => row.with(39, row[39] * 1e-5))],
    ["only tiny columns", X.map((row) => row.map((value) => value * 1e-6))],
  ])("is not rounded with %s", (_, rows) => {
    expect(roundingError({ X: rows, y }, { ...options, activation: "identity" })).toBeLessThan(5e-6);
  });
});

test("a fit with rounded products ends where one without them does", () => {
  const { X, y } = blobs({ rows: 1000, columns: 40, classes: 4, spread: 6 });
  const random = randomStream(0, "faint");
  const lossWith = (size) => {
    // The last column has no effect in either fit, but a faint one rules rounding out.
    const rows = X.map((row) => [...row, size * random.uniform()]);
    return logLoss(
      y,
      mlp({ hiddenLayerSizes: [48, 48], maxIter: 8 })
        .fit(rows, y)
        .predictProba(rows),
    );
  };
  expect(lossWith(0) / lossWith(1e-20)).toBeCloseTo(1, 2);
});

import { loadModel, logisticRegression, randomStream } from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import { expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "../support/data.js";
import { fitCase, fixture } from "../support/network-fixture.js";

/** The steepest slope of scikit-learn's objective, as a mean over rows, at a model's weights. */
function steepestSlope(model, X, y, C) {
  const probabilities = model.predictProba(X);
  const slopes = model.coef.flatMap((weights, unit) => {
    const label = model.coef.length === 1 ? 1 : unit;
    const errors = y.map((actual, row) => probabilities[row][label] - (actual === label ? 1 : 0));
    const slope = (valueIn, penalty) =>
      errors.reduce((total, error, row) => total + error * valueIn(row), penalty);
    return [
      slope(() => 1, 0),
      ...weights.map((weight, column) => slope((row) => X[row][column], weight / C)),
    ];
  });
  return slopes.reduce((steepest, slope) => Math.max(steepest, Math.abs(slope)), 0) / X.length;
}

test.each(fixture.logistic)(
  "it finds scikit-learn's optimum: $columns columns, $classes classes, $options, weighted $weighted",
  (expected) => {
    const { model, probabilities } = fitCase(logisticRegression(expected.options), expected);
    expect(model.converged).toBe(true);
    expect(largestDifference(probabilities, expected.probabilities)).toBeLessThan(1e-3);
    const exact = fitCase(logisticRegression({ ...expected.options, tol: 1e-7 }), expected);
    expect(largestDifference(exact.model.coef, expected.coef)).toBeLessThan(1e-4);
  },
);

test.each([
  { rows: 1000, columns: 3, classes: 2 },
  { rows: 5000, columns: 13, classes: 3 },
  { rows: 60, columns: 2000, classes: 2 },
  { rows: 900, columns: 33, classes: 100 },
])("it reaches a flat point on $rows rows, $columns columns and $classes classes", (shape) => {
  const { X, y } = blobs({ ...shape, spread: 1.5 });
  const model = logisticRegression({ C: 0.5 }).fit(X, y);
  expect(model.converged).toBe(true);
  expect(steepestSlope(model, X, y, 0.5)).toBeLessThan(5e-4);
});

test("coef and intercept give the probabilities, in the columns' own units", () => {
  const X = fixture.features.unscaled;
  const model = logisticRegression().fit(X, fixture.labels[2]);
  const scores = X.map((row) =>
    row.reduce((total, value, column) => total + value * model.coef[0][column], model.intercept[0]),
  );
  const expected = scores.map((score) => [1 / (1 + Math.exp(score)), 1 / (1 + Math.exp(-score))]);
  expect(largestDifference(model.predictProba(X), expected)).toBeLessThan(1e-9);
});

test("an offset too large for f32 changes nothing, also once saved and run without WebAssembly", () => {
  const { X, y } = blobs({ classes: 3 });
  const moved = X.map((row) => row.map((value) => value + 1.7e9));
  const expected = logisticRegression().fit(X, y).predictProba(X);
  const file = logisticRegression().fit(moved, y).toJSON();
  for (const load of [loadModel, loadPlainModel]) {
    expect(largestDifference(load(file).predictProba(moved), expected)).toBeLessThan(1e-5);
  }
});

test("columns that repeat, never vary, or are minute or vast do not stop it converging", () => {
  const { X, y } = blobs();
  const awkward = X.map(([first, second, third]) => [first, first, -first, 7, second * 1e-30, third * 1e30]);
  const model = logisticRegression({ C: 100 }).fit(awkward, y);
  expect(model.converged).toBe(true);
  expect(shareEqual(model.predict(awkward), y)).toBeGreaterThan(0.85);
});

test("sorted rows with rare categories converge, though a sample of them misjudges the columns", () => {
  const random = randomStream(0, "categories");
  const categories = Array.from({ length: 9000 }, (_, row) => Math.floor(40 * (row / 9000) ** 0.3));
  const X = categories.map((category) =>
    Array.from({ length: 40 }, (_, column) => (column === category ? 1 : 0)),
  );
  const y = categories.map((category) => (random.uniform() < (category % 5) / 5 + 0.1 ? 1 : 0));
  const model = logisticRegression().fit(X, y);
  expect(model.converged).toBe(true);
  expect(steepestSlope(model, X, y, 1)).toBeLessThan(2e-4);
});

test("a fit that maxIter cuts short says that it has not converged", () => {
  const { X, y } = blobs({ classes: 4 });
  expect(logisticRegression({ maxIter: 2 }).fit(X, y)).toMatchObject({ nIter: 2, converged: false });
});

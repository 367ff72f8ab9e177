import { InputError, loadModel, Matrix } from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference, shareEqual } from "./data.js";

const meanOf = (rows, column) => rows.reduce((total, row) => total + row[column], 0) / rows.length;
const throughJson = (model) => JSON.parse(JSON.stringify(model));

/** What every family must do. `options` make it learn small data quickly. */
export function conformance(name, create, { options = {}, acceptsMissing = false, stopsEarly = false } = {}) {
  const learner = (more) => create({ ...options, ...more });
  const { X, y } = blobs();
  const unseen = blobs({ seed: 1 });

  describe(`${name} conforms`, () => {
    test.each([2, 3, 7])(
      "it learns %i classes, with probabilities that sum to 1 and decide the label",
      (classes) => {
        const [train, fresh] = [0, 1].map((seed) =>
          blobs({ classes, columns: 7, rows: 420, spread: 0.5, seed }),
        );
        const model = learner().fit(train.X, train.y);
        const probabilities = model.predictProba(fresh.X);
        expect(shareEqual(model.predict(fresh.X), fresh.y)).toBeGreaterThan(0.88);
        for (const row of probabilities) {
          expect(row).toHaveLength(classes);
          expect(Math.min(...row)).toBeGreaterThanOrEqual(0);
          expect(row.reduce((total, value) => total + value)).toBeCloseTo(1, 12);
        }
        expect(model.predict(fresh.X)).toEqual(probabilities.map((row) => row.indexOf(Math.max(...row))));
      },
    );

    test.each([[[-1, 1]], [[0, 10, 100]], [["__proto__", "no", "yes"]], [[false, true]]])(
      "labels %j come back as given",
      (names) => {
        const data = blobs({ classes: names.length, spread: 0.3, rows: 600 });
        const labels = data.y.map((label) => names[label]);
        for (const more of stopsEarly ? [{}, { earlyStopping: true }] : [{}]) {
          const model = learner(more).fit(data.X, labels);
          expect(model.classes).toEqual(names);
          expect(shareEqual(model.predict(data.X), labels)).toBeGreaterThan(0.9);
          expect(loadModel(throughJson(model)).classes).toEqual(names);
        }
      },
    );

    test("a class with 2 rows is kept", () => {
      const labels = y.map((label, row) => (row < 2 ? 2 : label));
      for (const more of stopsEarly ? [{}, { earlyStopping: true }] : [{}]) {
        const model = learner(more).fit(X, labels);
        expect(model.classes).toEqual([0, 1, 2]);
        expect(model.predictProba(X)[0]).toHaveLength(3);
      }
    });

    test("3 rows, constant columns and contradicting rows give probabilities", () => {
      for (const rows of [
        [[0], [1], [2]],
        [[5], [5], [5]],
      ]) {
        const probabilities = learner().fit(rows, [0, 1, 1]).predictProba(rows);
        expect(probabilities.flat().every((value) => value >= 0 && value <= 1)).toBe(true);
      }
    });

    test("the same seed gives the same model, whatever was fitted between", () => {
      const first = JSON.stringify(learner({ seed: 3 }).fit(X, y));
      const other = blobs({ rows: 501, columns: 9, classes: 3 });
      learner().fit(other.X, other.y);
      expect(JSON.stringify(learner({ seed: 3 }).fit(X, y))).toBe(first);
    });

    test("a Matrix gives the same model as rows, and inputs are not changed", () => {
      const matrix = new Matrix(Float64Array.from(X.flat()), X.length, X[0].length);
      const model = learner().fit(matrix, y);
      expect(model.predictProba(matrix)).toEqual(learner().fit(X, y).predictProba(X));
      expect(Array.from(matrix.data)).toEqual(blobs().X.flat());
      expect({ X, y }).toEqual(blobs());
      expect(Object.isFrozen(model)).toBe(true);
    });

    test("a row's probabilities do not depend on the rows beside it", () => {
      const model = learner().fit(X, y);
      expect(unseen.X.slice(0, 9).map((row) => model.predictProba([row])[0])).toEqual(
        model.predictProba(unseen.X).slice(0, 9),
      );
      expect(model.predict([])).toEqual([]);
    });

    test("saved and loaded, it predicts the same, also without WebAssembly", () => {
      const model = learner().fit(X, y);
      const expected = model.predictProba(unseen.X);
      expect(model.toJSON()).toEqual(throughJson(model));
      expect(loadModel(throughJson(model)).predictProba(unseen.X)).toEqual(expected);
      expect(
        largestDifference(loadPlainModel(throughJson(model)).predictProba(unseen.X), expected),
      ).toBeLessThan(1e-5);
    });

    test("row weights and class weights pull towards the heavier class", () => {
      const mixed = blobs({ spread: 3, rows: 400 });
      // Each row comes with both labels, so only the weights can tell the classes apart.
      const rows = [...mixed.X, ...mixed.X];
      const labels = rows.map((_, row) => (row < 400 ? 0 : 1));
      const share = (more, sampleWeight) =>
        meanOf(learner(more).fit(rows, labels, { sampleWeight }).predictProba(rows), 1);
      const heavy = labels.map((label) => (label === 1 ? 4 : 1));
      expect(share({})).toBeCloseTo(0.5, 1);
      expect(share({}, heavy)).toBeGreaterThan(0.68);
      expect(share({ classWeight: { 1: 4 } })).toBeGreaterThan(0.68);
      expect(share({ classWeight: "balanced" }, heavy)).toBeCloseTo(0.5, 1);
    });

    test("rows of weight 0 teach nothing", () => {
      const lies = y.map((label) => 1 - label);
      const sampleWeight = [...y.map(() => 1), ...y.map(() => 0), ...y.map(() => 0)];
      const model = learner().fit([...X, ...X, ...X], [...y, ...lies, ...lies], { sampleWeight });
      expect(shareEqual(model.predict(unseen.X), unseen.y)).toBeGreaterThan(0.85);
    });

    test("bad input is refused, naming the row and column", () => {
      const withCell = (value) => X.with(5, X[5].with(2, value));
      const model = learner().fit(X, y);
      for (const value of acceptsMissing ? [Infinity, "3"] : [Infinity, "3", Number.NaN]) {
        expect(() => learner().fit(withCell(value), y)).toThrow(/Row 5, column 2/);
        expect(() => model.predict(withCell(value))).toThrow(/Row 5, column 2/);
      }
      expect(() => learner().fit(X.with(7, [1]), y)).toThrow(/Row 7 of X has 1 columns, but 4/);
      expect(() => model.predict([[1, 2]])).toThrow(/2 columns, but 4/);
      expect(() => learner().fit(X, y.slice(1))).toThrow(/300 rows, but y has 299/);
      expect(() =>
        learner().fit(
          X,
          y.map(() => 1),
        ),
      ).toThrow(/only one class/);
      expect(() => learner().fit(X, y, { sampleWeight: y.map(() => -1) })).toThrow(InputError);
      expect(() => learner({ classWeight: { 0: 0, 1: 0 } }).fit(X, y)).toThrow(/weight of 0/);
      expect(() => learner({ sead: 1 })).toThrow(/Did you mean "seed"/);
    });

    if (acceptsMissing) {
      test("it learns from which values are missing", () => {
        const rows = y.map((label, row) => [label === 1 ? Number.NaN : X[row][0]]);
        expect(
          learner()
            .fit(rows, y)
            .predict([[Number.NaN], [0], [3]]),
        ).toEqual([1, 0, 0]);
      });
    }

    test("memory stays flat over 1,000 fits", () => {
      const small = blobs({ rows: 24 });
      const fitMany = (count) => {
        for (let fit = 0; fit < count; fit++) learner().fit(small.X, small.y);
        globalThis.gc();
        globalThis.gc();
        const { heapUsed, external } = process.memoryUsage();
        return heapUsed + external;
      };
      const before = fitMany(50);
      expect(fitMany(1000) - before).toBeLessThan(2e6);
    });
  });
}

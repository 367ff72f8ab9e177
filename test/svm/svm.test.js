import { readFileSync } from "node:fs";
import { InputError, loadModel, logLoss, svm } from "darwinfit";
import { describe, expect, test } from "vitest";
import { Matrix } from "../../src/core/matrix.ts";
import { resolveOptions } from "../../src/core/options.ts";
import { svmFamily } from "../../src/models/svm/family.ts";
import { svm as svmBody } from "../../src/predict/bodies/svm.ts";
import { plainProduct } from "../../src/predict/plain-product.ts";
import { blobs, largestDifference, shareEqual } from "../support/data.js";

const fixture = JSON.parse(readFileSync(new URL("../fixtures/svm.json", import.meta.url), "utf8"));

function splitOf(classes) {
  const { X, y } = fixture.tables[classes];
  const { train } = fixture;
  return { X: X.slice(0, train), y: y.slice(0, train), XTest: X.slice(train), yTest: y.slice(train) };
}

const scoresOf = (model, X) => model.predictProba(X).map(([first, second]) => Math.log(second / first));
const bodyOf = (model) => model.toJSON().members[0].parts[0].body;

describe("beside scikit-learn's SVC", () => {
  test.each(fixture.cases)("$classes classes with $options give its support vectors and votes", (known) => {
    const { X, y, XTest } = splitOf(known.classes);
    const model = svm({ ...known.options, probability: false, tol: 1e-5 }).fit(X, y);
    expect(model.converged).toBe(true);
    expect(model.nSupport).toEqual(known.nSupport);
    expect(model.predict(XTest)).toEqual(known.labels);
    if (known.scores)
      expect(largestDifference(scoresOf(model, XTest.slice(0, 40)), known.scores)).toBeLessThan(2e-3);
  });

  test.each(fixture.cases.filter((known) => known.logLoss))(
    "$classes classes with $options have a log loss within 3% of its own, or lower",
    (known) => {
      const { X, y, XTest, yTest } = splitOf(known.classes);
      expect(logLoss(yTest, svm(known.options).fit(X, y).predictProba(XTest))).toBeLessThan(
        1.03 * known.logLoss,
      );
    },
  );
});

describe("the solver", () => {
  const { X, y, XTest } = splitOf(2);

  test("two points are split midway, each on its margin", () => {
    const model = svm({ kernel: "linear", C: 100, probability: false }).fit(
      [
        [1, 1],
        [3, 3],
      ],
      [0, 1],
    );
    expect(
      largestDifference(
        scoresOf(model, [
          [1, 1],
          [2, 2],
          [3, 3],
          [4, 0],
        ]),
        [-1, 0, 1, 0],
      ),
    ).toBeLessThan(1e-6);
  });

  test("the rbf kernel learns exclusive or from its four rows", () => {
    const corners = [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ];
    expect(svm().fit(corners, [0, 1, 1, 0]).predict(corners)).toEqual([0, 1, 1, 0]);
  });

  test("a cache of two rows gives the same model as one that holds them all", () => {
    const fit = (cacheSize) => bodyOf(svm({ C: 100, cacheSize }).fit(X, y));
    expect(fit(1e-6)).toEqual(fit(200));
  });

  test("a weight of 2 counts as the row twice", () => {
    const learner = svm({ gamma: 0.2, probability: false, tol: 1e-5 });
    const weighted = learner.fit(X, y, { sampleWeight: y.map((_, row) => (row < 100 ? 2 : 1)) });
    const repeated = learner.fit([...X, ...X.slice(0, 100)], [...y, ...y.slice(0, 100)]);
    expect(largestDifference(scoresOf(weighted, XTest), scoresOf(repeated, XTest))).toBeLessThan(1e-3);
  });

  test.each(["rbf", "linear"])("a column's offset does not matter to the %s kernel", (kernel) => {
    const shift = (rows) => rows.map((row) => row.with(0, row[0] + 1.7e9));
    const learner = svm({ kernel, gamma: 0.2, probability: false, tol: 1e-5 });
    const shifted = scoresOf(learner.fit(shift(X), y), shift(XTest));
    expect(largestDifference(shifted, scoresOf(learner.fit(X, y), XTest))).toBeLessThan(1e-3);
  });

  test("maxIter stops it early, and the model says so", () => {
    expect(svm({ maxIter: 7 }).fit(X, y)).toMatchObject({ nIter: 7, converged: false });
    expect(svm({ maxIter: -1 }).fit(X, y).converged).toBe(true);
  });

  test("a tolerance below rounding still ends", () => {
    expect(svm({ C: 100, tol: 1e-300, maxIter: 200_000 }).fit(X, y).converged).toBe(true);
  });

  test("values too large to square are refused", () => {
    const huge = X.map((row) => row.map((value) => value * 1e30));
    expect(() => svm({ kernel: "linear" }).fit(huge, y)).toThrow(/Standardise the columns/);
  });
});

describe("probabilities", () => {
  test("a machine that only memorises noise stays near the classes' shares", () => {
    const [train, fresh] = [0, 1].map((seed) => blobs({ rows: 400, spread: 1000, seed }));
    const model = svm({ C: 1000, gamma: 2e-6 }).fit(train.X, train.y);
    expect(logLoss(fresh.y, model.predictProba(fresh.X))).toBeLessThan(Math.LN2 + 0.03);
  });

  test("30 clean classes are each predicted with confidence", () => {
    const [train, fresh] = [0, 1].map((seed) =>
      blobs({ rows: 600, classes: 30, columns: 30, spread: 0.1, seed }),
    );
    const model = svm().fit(train.X, train.y);
    expect(shareEqual(model.predict(fresh.X), fresh.y)).toBe(1);
    expect(logLoss(fresh.y, model.predictProba(fresh.X))).toBeLessThan(0.1);
  });
});

describe("in a search", () => {
  const datasetOf = ({ X, y }) => ({
    features: new Matrix(X.flat(), X.length, X[0].length),
    // Class 1 has no rows.
    labels: Int32Array.from(y, (label) => (label > 0 ? label + 1 : 0)),
    classes: [0, 1, 2, 3],
  });
  const optionsOf = (given) => resolveOptions("svm", svmFamily.options, given);

  test.each(["rbf", "linear"])(
    "validation rows get the %s body's probabilities, for every class",
    (kernel) => {
      const [training, validation] = [300, 601].map((rows, seed) =>
        datasetOf(blobs({ rows, classes: 3, seed })),
      );
      const fit = svmFamily.prepare(training, validation).fit(optionsOf({ kernel }), () => {});
      const expected = svmBody.predict(fit.body(), validation.features, 4, plainProduct).data;
      expect(largestDifference(fit.validationProbabilities().data, expected)).toBeLessThan(1e-4);
      expect(Math.max(...expected.filter((_, at) => at % 4 === 1))).toBeLessThan(0.02);
    },
  );

  test("work is reported in small parts, and a fit that is cut off leaves no trace", () => {
    const prepared = svmFamily.prepare(datasetOf(blobs({ rows: 1500, classes: 3, spread: 2 })));
    const spent = [];
    const first = prepared.fit(optionsOf({}), (work) => spent.push(work)).body();
    expect(Math.max(...spent)).toBeLessThan(1e6);
    let calls = 0;
    const cutOff = () => {
      if (++calls === 500) throw new Error("cut off");
    };
    expect(() => prepared.fit(optionsOf({}), cutOff)).toThrow("cut off");
    expect(prepared.fit(optionsOf({}), () => {}).body()).toEqual(first);
  });
});

test.each(["center", "intercepts", "terms"])("a model file whose %s do not fit is refused", (field) => {
  const { X, y } = blobs({ classes: 3 });
  const file = svm().fit(X, y).toJSON();
  const { body } = file.members[0].parts[0];
  body[field] = field === "terms" ? body.terms.slice(1) : "";
  expect(() => loadModel(file)).toThrow(InputError);
});

import {
  accuracy,
  auroc,
  crossValidate,
  decisionTree,
  gradientBoosting,
  InputError,
  learningCurve,
  loadModel,
  logisticRegression,
  Matrix,
  makeMoons,
  mlp,
  pipeline,
  randomForest,
  standardScaler,
  stratifiedKFold,
  svm,
  trainTestSplit,
} from "darwinfit";
import { describe, expect, test } from "vitest";
import fixture from "../fixtures/metrics.json";
import { blobs, largestDifference } from "../support/data.js";

const count = (labels, label) => labels.filter((each) => each === label).length;
const ascending = (numbers) => numbers.toSorted((first, second) => first - second);

describe("splits", () => {
  const rows = Array.from({ length: 200 }, (_, row) => row);
  const y = rows.map((row) => (row < 20 ? "rare" : "common"));

  test("trainTestSplit keeps the classes' proportions, and each row with its label", () => {
    const { XTrain, XTest, yTrain, yTest } = trainTestSplit(rows, y, { testSize: 0.3 });
    expect([count(yTest, "rare"), count(yTest, "common")]).toEqual([6, 54]);
    expect(ascending([...XTrain, ...XTest])).toEqual(rows);
    expect([...XTrain, ...XTest].map((row) => y[row])).toEqual([...yTrain, ...yTest]);
  });

  test("the seed alone decides the split, of an array or a Matrix", () => {
    const { XTest } = trainTestSplit(rows, y, { seed: 1 });
    expect([...trainTestSplit(new Matrix(rows, 200, 1), y, { seed: 1 }).XTest.data]).toEqual(XTest);
    expect(trainTestSplit(rows, y, { seed: 2 }).XTest).not.toEqual(XTest);
  });

  test("without stratifying, the rare class's share varies", () => {
    const counts = [0, 1, 2, 3, 4].map((seed) =>
      count(trainTestSplit(rows, y, { seed, stratify: false }).yTest, "rare"),
    );
    expect(new Set(counts).size).toBeGreaterThan(1);
  });

  test("stratifiedKFold tests every row once, and spreads a rare class evenly", () => {
    const folds = stratifiedKFold(y, { folds: 4 });
    expect(ascending(folds.flatMap((fold) => fold.test))).toEqual(rows);
    for (const { train, test } of folds) {
      expect(ascending([...train, ...test])).toEqual(rows);
      expect(test.filter((row) => y[row] === "rare")).toHaveLength(5);
    }
  });
});

describe("scaling", () => {
  test("agrees with scikit-learn under weights and on a constant column", () => {
    const { X, sampleWeight, scaled } = fixture.scaler;
    expect(largestDifference(standardScaler().fit(X, { sampleWeight }).transform(X), scaled)).toBeLessThan(
      1e-9,
    );
  });

  test("ignores a column's unit and offset, and leaves missing values missing", () => {
    const X = [
      [1e12, 1e-30, 0.1],
      [1e12 + 2, 3e-30, 0.1],
      [null, null, 0.1],
    ];
    const scaled = standardScaler().fit(X).transform(X);
    expect(
      largestDifference(scaled.slice(0, 2), [
        [-1, -1, 0],
        [1, 1, 0],
      ]),
    ).toBeLessThan(1e-12);
    expect(scaled[2]).toEqual([Number.NaN, Number.NaN, 0]);
  });

  test("a pipeline equals scaling by hand, keeps the model's details, and saves and loads", () => {
    const { X, y } = blobs({ rows: 90, classes: 3 });
    const learner = mlp({ hiddenLayerSizes: [4], maxIter: 5 });
    const scaled = standardScaler().fit(X).transform(X);
    const byHand = learner.fit(scaled, y);
    const model = pipeline(standardScaler(), learner).fit(X, y);
    expect(model.predictProba(X)).toEqual(byHand.predictProba(scaled));
    expect(model.lossCurve).toHaveLength(5);
    expect(loadModel(JSON.parse(JSON.stringify(model))).predictProba(X)).toEqual(model.predictProba(X));
  });

  test.each([
    ["logisticRegression", logisticRegression, false],
    ["svm", svm, false],
    ["decisionTree", decisionTree, true],
    ["randomForest", randomForest, true],
    ["gradientBoosting", gradientBoosting, true],
  ])("a loaded pipeline of %s takes or refuses a gap as its learner does", (_, learner, takesGaps) => {
    const { X, y } = blobs({ rows: 60 });
    const model = pipeline(standardScaler(), learner()).fit(X, y);
    const loaded = loadModel(JSON.parse(JSON.stringify(model)));
    const gap = [X[0].with(0, null)];
    expect(loaded.predictProba(X)).toEqual(model.predictProba(X));
    if (takesGaps) expect(loaded.predictProba(gap)).toEqual(model.predictProba(gap));
    else expect(() => loaded.predict(gap)).toThrow(/Row 0, column 0/);
  });
});

describe("validation", () => {
  const { X, y } = blobs({ rows: 200, spread: 2 });
  const learner = logisticRegression();
  const byHand = (score) =>
    stratifiedKFold(y).map(({ train, test }) => {
      const [XTrain, yTrain, XTest, yTest] = [train, test].flatMap((rows) =>
        [X, y].map((all) => rows.map((row) => all[row])),
      );
      return score(learner.fit(XTrain, yTrain), XTest, yTest);
    });

  test("crossValidate equals a loop over the folds", () => {
    expect(crossValidate(learner, X, y).scores).toEqual(
      byHand((model, rows, labels) => accuracy(labels, model.predict(rows))),
    );
    expect(crossValidate(learner, X, y, { metric: "auroc" }).scores).toEqual(
      byHand((model, rows, labels) => auroc(labels, model.predictProba(rows))),
    );
  });

  test("a class with one row, which a fold's model never saw, shifts no other class's column", () => {
    const apart = blobs({ rows: 100, spread: 0.1 });
    expect(crossValidate(learner, apart.X, apart.y.with(0, -1)).mean).toBeCloseTo(0.99, 9);
  });

  test("learningCurve trains on shares of each fold, and ends at the cross-validated score", () => {
    const curve = learningCurve(learner, X, y);
    expect(curve.map((point) => point.rows)).toEqual([16, 40, 80, 160]);
    expect(curve[3].validation).toBe(crossValidate(learner, X, y).mean);
    expect(curve[0].train).toBeGreaterThan(curve[0].validation);
  });
});

test("makeMoons gives scikit-learn's points, plus noise of the size asked for", () => {
  const inOrder = ({ X, y }) =>
    X.map((point, row) => [y[row], ...point]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  expect(largestDifference(inOrder(makeMoons({ rows: 11 })), inOrder(fixture.moons))).toBeLessThan(1e-12);
  const [exact, noisy] = [0, 0.2].map((noise) => makeMoons({ rows: 2000, noise }).X.flat());
  expect(Math.hypot(...noisy.map((value, at) => value - exact[at])) / Math.sqrt(4000)).toBeCloseTo(0.2, 2);
});

test.each([
  [() => trainTestSplit([1, 2, 3], [0, 1]), /3 rows, but y has 2/],
  [() => trainTestSplit([1, 2], [0, 1]), /none to hold out/],
  [
    () => trainTestSplit([1, 2], [0, 1], { testSize: 25 }),
    /testSize must be a number \(above 0 and below 1\)/,
  ],
  [() => stratifiedKFold([0, 1, 0]), /5 folds need at least 5 rows/],
  [() => mlp().fit([[0], [1]], [0, 1], { sample_weight: [1, 2] }), /Did you mean "sampleWeight"/],
  [() => mlp().fit([[0], [1]], [0, 1], [1, 2]), /as \{ sampleWeight: weights \}/],
  [() => standardScaler().fit([[0], [1]], { weights: [1, 2] }), /no fit option "weights"/],
  [
    () =>
      mlp().fit(
        makeMoons().X,
        makeMoons({ noise: 0.1 }).X.map(([x]) => x),
      ),
    /y looks continuous/,
  ],
  [() => pipeline(mlp()), /one scaler and then one learner/],
  [() => pipeline(mlp(), standardScaler()).fit([[0], [1]], [0, 1]), /one scaler and then one learner/],
  [() => pipeline(standardScaler(), mlp()).fit([[0], [null]], [0, 1]), /Row 1, column 0/],
  [() => crossValidate(mlp(), [[0]], [0], { metric: "auc" }), /"auroc"/],
])("bad input is refused in words (%#)", (call, message) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

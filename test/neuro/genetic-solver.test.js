import { accuracy, balancedAccuracy, f1, logLoss, makeMoons, mcc, mlp, train } from "darwinfit";
import { expect, test } from "vitest";
import { conformance } from "../support/conformance.js";
import { blobs } from "../support/data.js";

const small = { solver: "genetic", hiddenLayerSizes: [5], activation: "tanh" };
const quick = { ...small, population: 8, generations: 2, alpha: 0 };

conformance("the genetic solver", mlp, {
  options: { solver: "genetic", hiddenLayerSizes: [], population: 24, generations: 60 },
});

test.each(["tanh", "relu", "logistic", "identity"])(
  "with %s units, the population kernel's scores are those of the model's own predictions",
  (activation) => {
    for (const [rows, classes] of [
      [3, 2],
      [9, 2],
      [33, 3],
      [272, 2],
      [601, 2],
      [601, 5],
    ]) {
      const { X, y } = blobs({ rows, classes });
      const sampleWeight = y.map((_, row) => 1 + (row % 3));
      for (const [objective, metric] of Object.entries({
        accuracy,
        f1,
        mcc,
        "balanced-accuracy": balancedAccuracy,
      })) {
        const model = mlp({ ...quick, hiddenLayerSizes: [5, 3], activation, objective }).fit(X, y, {
          sampleWeight,
        });
        expect(model.objectiveCurve.at(-1)).toBeCloseTo(metric(y, model.predict(X), { sampleWeight }), 5);
        expect(model.lossCurve.at(-1)).toBeCloseTo(logLoss(y, model.predictProba(X), { sampleWeight }), 4);
      }
    }
  },
);

test("the fitness is accuracy less a twentieth of the log loss, and the best never falls", () => {
  const { X, y } = makeMoons({ rows: 200, noise: 0.2 });
  const { logbook, objectiveCurve, lossCurve } = mlp(small).fit(X, y);
  const best = logbook.map(({ max }) => max);
  expect(logbook.at(-1)).toMatchObject({ generation: 150, evaluations: expect.closeTo(80 + 150 * 78, -1) });
  expect(best).toEqual(objectiveCurve.map((score, at) => expect.closeTo(score - 0.05 * lossCurve[at], 12)));
  expect(best).toEqual(best.toSorted((first, second) => first - second));
});

test.each([
  ["genetic", [8, 6]],
  ["cma-es", [5]],
  ["cma-es", [12, 8]],
])("%s learns 4 classes with layers of %j", (strategy, hiddenLayerSizes) => {
  const [train, fresh] = [0, 1].map((seed) => blobs({ classes: 4, spread: 0.5, seed }));
  const model = mlp({ ...small, strategy, hiddenLayerSizes }).fit(train.X, train.y);
  expect(accuracy(fresh.y, model.predict(fresh.X))).toBeGreaterThan(0.9);
});

test("starting from a backpropagated network, it improves the F1 of a rare class and a cost", () => {
  const { X, y: sides } = blobs({ rows: 1000, spread: 2.5 });
  const y = sides.map((side, row) => (side === 1 && row % 8 === 1 ? "fraud" : "honest"));
  const options = { ...small, learningRateInit: 0.01, generations: 40 };
  const predictions = (more) =>
    mlp({ ...options, ...more })
      .fit(X, y)
      .predict(X);
  const trained = predictions({ solver: "adam" });
  const fraudF1 = (predicted) => f1(y, predicted, { positive: "fraud" });
  expect(fraudF1(predictions({ pretrain: true, objective: "f1", positive: "fraud" }))).toBeGreaterThan(
    fraudF1(trained) + 0.1,
  );

  const cost = (predicted) =>
    y.reduce((total, label, row) => total + (label === predicted[row] ? 0 : label === "fraud" ? 20 : 1), 0);
  expect(
    cost(
      predictions({
        pretrain: true,
        objective: [
          [0, 20],
          [1, 0],
        ],
      }),
    ),
  ).toBeLessThan(0.7 * cost(trained));
});

test("given weights are in the first generation, so the result is never worse", () => {
  const { X, y } = makeMoons({ rows: 200, noise: 0.2 });
  const trained = mlp({ ...small, solver: "lbfgs" }).fit(X, y);
  const refined = mlp({ ...quick, generations: 0, objective: "log-loss", initialWeights: trained }).fit(X, y);
  expect(refined.lossCurve[0]).toBeLessThan(logLoss(y, trained.predictProba(X)) + 1e-4);
});

test("a wrong objective or an impossible size is refused", () => {
  const { X, y } = blobs();
  expect(() => mlp({ ...quick, objective: [[0, 1]] }).fit(X, y)).toThrow(/2 rows of 2/);
  expect(() => mlp({ ...quick, objective: "f1", positive: 7 }).fit(X, y)).toThrow(
    /no class \(in positive\) "7"/,
  );
  expect(() => mlp({ ...small, hiddenLayerSizes: [700, 700] }).fit(X, y)).toThrow(
    /smaller network or population/,
  );
});

test("in train, the F1 that evolves is that of the positive class", async () => {
  const { X, y } = blobs({ rows: 300, spread: 2.5 });
  const data = X.map(([first, second], row) => ({ first, second, side: y[row] ? "left" : "right" }));
  const probabilities = async (positive, own) => {
    const params = { ...small, generations: 20, objective: "f1", positive: own };
    const { model } = await train({ data, target: "side", model: "mlp", params, positive, workers: 0 });
    return model.predictProba(data);
  };
  const left = await probabilities("left", null);
  expect(left).toEqual(await probabilities("left", "left"));
  expect(left).not.toEqual(await probabilities("left", "right"));
});

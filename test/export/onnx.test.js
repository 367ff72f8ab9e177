import {
  decisionTree,
  exportOnnx,
  gradientBoosting,
  InputError,
  loadModel,
  mlp,
  pipeline,
  standardScaler,
  svm,
  train,
  tune,
} from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { describe, expect, test } from "vitest";
import { blobs, largestDifference } from "../support/data.js";
import { awkwardRows, familyParams, mixedTable } from "./support.js";

env.wasm.numThreads = 1;

const toNumber = (cell) => (cell instanceof Date ? cell.getTime() / 1000 : (cell ?? Number.NaN));

/** Feeds a session by what it declares, as a caller in another language would. */
function feedsOf(session, rows) {
  const tensorOf = ({ name, type }) => {
    if (Array.isArray(rows[0])) return new Tensor(type, rows.flat(), [rows.length, rows[0].length]);
    const cells = rows.map((row) => (type === "string" ? (row[name] ?? "") : toNumber(row[name])));
    return new Tensor(type, cells, [rows.length, 1]);
  };
  return Object.fromEntries(session.inputMetadata.map((input) => [input.name, tensorOf(input)]));
}

async function runOnnx(model, rows) {
  const session = await InferenceSession.create(await exportOnnx(model));
  const outputs = await session.run(feedsOf(session, rows));
  const { inputMetadata, outputNames } = session;
  await session.release();
  const [prediction, probabilities] = outputNames.map((name) => outputs[name]);
  return { prediction, probabilities, inputMetadata, outputNames };
}

async function expectAgreement(model, rows) {
  const result = await runOnnx(model, rows);
  expect(result.probabilities.dims).toEqual([rows.length, model.classes.length]);
  expect(largestDifference(result.probabilities.data, model.predictProba(rows).flat())).toBeLessThan(1e-5);
  expect(Array.from(result.prediction.data, String)).toEqual(model.predict(rows).map(String));
  return result;
}

const trainOn = async (data, model, params = familyParams[model]) =>
  (await train({ data, target: "outcome", model, params, testSize: 0 })).model;

describe("ONNX agrees with predict within 1e-5, with missing, unseen and extreme cells", () => {
  const cases = Object.keys(familyParams).flatMap((family) => [2, 4].map((classes) => [family, classes]));
  test.each(cases)("for %s with %i classes", async (family, classes) => {
    await expectAgreement(await trainOn(mixedTable({ classes }), family), awkwardRows());
  });

  test.each([2, 3])("for a tuned model of %i classes", async (classes) => {
    const data = mixedTable({ classes, rows: 300 });
    const { model } = await tune({ data, target: "outcome", trials: 8, folds: 2, workers: 0 });
    await expectAgreement(model, awkwardRows());
  });
});

describe("a blend", () => {
  const { X, y } = blobs({ spread: 2 });
  const fresh = blobs({ spread: 2, seed: 1 }).X;
  const files = [decisionTree({ maxDepth: 3 }), svm(), gradientBoosting({ maxIter: 5 })].map((learner) =>
    learner.fit(X, y).toJSON(),
  );
  const [tree, machine, booster] = files.map((file) => file.members[0]);
  const members = [
    { ...tree, weight: 0.2, sharpness: 0.3 },
    { ...machine, weight: 0.8, sharpness: 2, parts: [...machine.parts, ...booster.parts] },
  ];

  test.each([
    {},
    { threshold: 0.2, positive: 1 },
    { threshold: 0.2, positive: 0 },
    {
      costs: [
        [0, 1],
        [5, 0],
      ],
    },
  ])("keeps its weights, sharpness and the decision rule %j", async (rule) => {
    await expectAgreement(loadModel({ ...files[0], members, sharpness: 1.4, ...rule }), fresh);
  });
});

describe("a model of a matrix", () => {
  const learners = {
    "a linear svm": svm({ kernel: "linear" }),
    "an svm that votes": svm({ probability: false }),
    "an svm with large coefficients": svm({ C: 1e4, gamma: 0.01 }),
    "a tanh network in a pipeline": pipeline(standardScaler(), mlp({ activation: "tanh", maxIter: 5 })),
    "a logistic network": mlp({ activation: "logistic", maxIter: 5 }),
    "a network with no activation": mlp({ activation: "identity", maxIter: 5 }),
    "a tree of one leaf": decisionTree({ minSamplesSplit: 1000 }),
  };

  test.each(Object.keys(learners))("agrees for %s, with 1 or 4 columns", async (name) => {
    for (const shape of [
      { columns: 1, classes: 2 },
      { columns: 4, classes: 3 },
    ]) {
      const { X, y } = blobs({ ...shape, rows: 150 });
      await expectAgreement(learners[name].fit(X, y), blobs({ ...shape, seed: 1 }).X);
    }
  });

  test("agrees for an svm with a class that has no support vectors", async () => {
    const { X, y } = blobs({ classes: 3 });
    await expectAgreement(svm({ classWeight: { 1: 0 } }).fit(X, y), X);
  });

  test.each([0, 1.7e9])(
    "takes the same branch at and beside every threshold, at an offset of %d",
    async (offset) => {
      const { X, y } = blobs({ columns: 1, spread: 3 });
      const rows = X.map(([value]) => [value + offset]);
      for (const learner of [decisionTree(), gradientBoosting({ maxIter: 10, minSamplesLeaf: 2 })]) {
        const model = learner.fit(rows, y);
        const { buffer } = new Uint8Array(
          Buffer.from(model.toJSON().members[0].parts[0].body.nodes.thresholds, "base64"),
        );
        const beside = [-1n, 0n, 1n].flatMap((step) => [
          ...new Float64Array(new BigInt64Array(buffer).map((bits) => bits + step).buffer),
        ]);
        expect(beside.length).toBeGreaterThan(100);
        await expectAgreement(
          model,
          [...beside.filter(Number.isFinite), Number.NaN].map((value) => [value]),
        );
      }
    },
  );

  test("agrees for every code of a category with 200 levels", async () => {
    const rows = Array.from({ length: 4000 }, (_, row) => [row % 201 === 200 ? Number.NaN : row % 201]);
    const labels = rows.map(([code]) => (Number.isNaN(code) || (code * code) % 7 > 1 ? 1 : 0));
    const model = gradientBoosting({ maxIter: 5, categoricalFeatures: [0], minSamplesLeaf: 1 }).fit(
      rows,
      labels,
    );
    const { prediction } = await expectAgreement(model, [...rows.slice(0, 201), [254]]);
    expect(new Set(prediction.data).size).toBe(2);
  });

  test.each([
    [[-1, 1], "int64", [-1n, 1n]],
    [[0.5, 2], "float64", [0.5, 2]],
    [[false, true], "bool", [0, 1]],
    [["nein", "sí"], "string", ["nein", "sí"]],
  ])("gives the labels %j as %s", async (labels, type, expected) => {
    const { prediction } = await runOnnx(decisionTree().fit([[0], [1]], labels), [[0], [1]]);
    expect([prediction.type, [...prediction.data]]).toEqual([type, expected]);
  });
});

describe("the graph's ports", () => {
  test("are the table's columns, then prediction and probabilities, also for one row", async () => {
    const model = loadPlainModel((await trainOn(mixedTable(), "boosting")).toJSON());
    const { inputMetadata, outputNames } = await expectAgreement(model, awkwardRows().slice(0, 1));
    expect(Object.fromEntries(inputMetadata.map(({ name, type }) => [name, type]))).toEqual({
      amount: "float64",
      reading: "float64",
      colour: "string",
      town: "string",
      shop: "string",
      member: "string",
      when: "float64",
    });
    expect(outputNames).toEqual(["prediction", "probabilities"]);
  });

  test("leave a column its name, whatever else would have it", async () => {
    const data = mixedTable().map(({ amount, colour, reading, outcome }) => ({
      prediction: amount,
      constant_0: colour,
      "größe (m²)": reading,
      outcome,
    }));
    const { outputNames } = await expectAgreement(await trainOn(data, "logistic"), data);
    expect(outputNames).toEqual(["prediction_", "probabilities"]);
  });
});

test("what is not a model is refused", async () => {
  await expect(exportOnnx({})).rejects.toThrow(InputError);
});

import {
  auroc,
  choice,
  evaluate,
  geneticAlgorithm,
  InputError,
  integer,
  loadModel,
  oneGeneMutation,
  onePointCrossover,
  real,
  tune,
} from "darwinfit";
import { describe, expect, test } from "vitest";
import { customers } from "../support/customers.js";
import { scratchFolder } from "../support/scratch.js";

const data = customers();
const quick = (options) => tune({ data, target: "churn", workers: 0, ...options });
const fileOf = (result) => JSON.stringify(result.model);

describe("the default search", () => {
  test("it tries every family, blends a few, and beats the majority class on unseen rows", async () => {
    const result = await tune({ data: customers(1200), target: "churn" });
    expect(result.leaderboard.map(({ family }) => family).sort()).toEqual([
      "boosting",
      "forest",
      "logistic",
      "mlp",
      "svm",
      "tree",
    ]);
    for (const { defaultScore, tunedScore } of result.leaderboard)
      expect(tunedScore).toBeGreaterThanOrEqual(defaultScore);
    expect(result.test.rows).toBe(300);
    expect(result.test.auroc).toBeGreaterThan(0.83);
    expect(result.baselines.majority).toBe(0.5);
    expect(result.members.length).toBeLessThanOrEqual(8);
    expect(result.members.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(1, 9);
    const rows = [
      { tenure: 1, plan: "basic", charge: 80, noise: 0 },
      { tenure: 58, plan: "gold", charge: 30, noise: 0 },
    ];
    expect(result.model.predict(rows)).toEqual(["Yes", "No"]);
    expect(loadModel(JSON.parse(fileOf(result))).predictProba(rows)).toEqual(result.model.predictProba(rows));
  });

  test("the model is the same, byte for byte, with any number of workers, and differs by seed", async () => {
    const files = [];
    for (const workers of [0, 1, 2, 3]) files.push(fileOf(await quick({ trials: 30, workers })));
    expect(new Set(files).size).toBe(1);
    expect(fileOf(await quick({ trials: 30, seed: 1 }))).not.toBe(files[0]);
  });

  test("hopeless candidates are pruned, unless that is turned off", async () => {
    const statuses = async (prune) =>
      (await quick({ models: ["tree"], trials: 80, prune })).history.map(({ status }) => status);
    expect(await statuses(undefined)).toContain("pruned");
    expect(new Set(await statuses(false))).toEqual(new Set(["complete"]));
  });

  test("single gives the best candidate, fitted once to all training rows", async () => {
    const { model, members, best, history, selection } = await quick({
      models: ["tree"],
      trials: 40,
      single: true,
    });
    expect(members).toEqual([{ family: "tree", params: best.params, weight: 1 }]);
    expect(model.toJSON().members[0].parts).toHaveLength(1);
    expect(selection.score).toBeCloseTo(Math.max(...history.flatMap(({ score }) => score ?? [])), 12);
  });

  test("with a metric to minimise, the best is the lowest", async () => {
    const { history, leaderboard, logbook } = await quick({
      models: ["tree"],
      trials: 40,
      metric: "log-loss",
    });
    const lowest = Math.min(...history.flatMap(({ score }) => score ?? []));
    expect(leaderboard[0].tunedScore).toBe(lowest);
    expect(logbook.at(-1).min).toBeCloseTo(lowest, 12);
  });
});

describe("budgets", () => {
  test("trials and generations are exact, and the first one reached ends the search", async () => {
    expect(await quick({ models: ["tree", "logistic"], trials: 37 })).toMatchObject({
      trials: 37,
      stopped: "trials",
    });
    const result = await quick({ models: ["tree"], population: 7, generations: 2, trials: 500 });
    expect(result).toMatchObject({ trials: 21, stopped: "generations" });
    expect(result.logbook.map(({ generation }) => generation)).toEqual([0, 1, 2]);
  });

  test("a space of 12 genomes with a budget of 500 is evaluated once each, and the search ends", async () => {
    const space = { tree: { maxDepth: integer(1, 6), criterion: choice(["gini", "entropy"]) } };
    const { history, stopped } = await quick({ space, trials: 500, workers: 2 });
    expect(stopped).toBe("exhausted");
    expect(history).toHaveLength(12);
    expect(new Set(history.map(({ params }) => JSON.stringify(params))).size).toBe(12);
  });

  test.each([0, 2])(
    "a fit that outlasts the time limit is cut off, and there is still a model (%i workers)",
    async (workers) => {
      const endless = {
        hiddenLayerSizes: [64],
        earlyStopping: false,
        maxIter: 1e7,
        nIterNoChange: 1e7,
        alpha: real(0.1, 1),
      };
      const result = await quick({ space: { mlp: endless }, time: 0.5, workers });
      expect(result).toMatchObject({ trials: 0, stopped: "time", members: [{ family: "logistic" }] });
      expect(result.notices.join()).toContain("logistic baseline");
    },
  );

  test("a signal ends the search with the best model so far", async () => {
    const controller = new AbortController();
    const onProgress = ({ history }) => history.length >= 10 && controller.abort();
    const result = await quick({ trials: 100_000, signal: controller.signal, onProgress });
    expect(result.stopped).toBe("signal");
    expect(result.test.auroc).toBeGreaterThan(0.75);
  });
});

describe("a checkpoint", () => {
  test("a resumed search ends as an unbroken one, and other options are refused", async () => {
    const checkpoint = scratchFolder();
    const options = { models: ["tree", "boosting"], checkpoint, resume: true };
    await quick({ ...options, trials: 11 });
    expect(fileOf(await quick({ ...options, trials: 30 }))).toBe(
      fileOf(await quick({ models: options.models, trials: 30 })),
    );
    await expect(quick({ ...options, seed: 1 })).rejects.toThrow(/seed/);
    await expect(quick({ ...options, resume: false })).rejects.toThrow(/holds an earlier run/);
  });
});

describe("spaces and algorithms", () => {
  test("a generational algorithm on a validation split gives a selection score and no test score", async () => {
    const result = await quick({
      space: {
        tree: {
          maxDepth: integer(2, 20),
          minSamplesLeaf: { fraction: real(0.01, 0.3) },
          criterion: "entropy",
        },
      },
      algorithm: geneticAlgorithm({ crossover: onePointCrossover(), mutation: oneGeneMutation(), elites: 0 }),
      ...{ population: 30, generations: 3, validationSize: 0.25, testSize: 0, single: true },
    });
    expect(result.test).toBeUndefined();
    expect(result.selection).toMatchObject({ metric: "auroc", validation: "100 validation rows" });
    expect(result.history.filter(({ generation }) => generation === 0)).toHaveLength(30);
    for (const { params } of result.history) {
      expect(params.criterion).toBe("entropy");
      expect(params.minSamplesLeaf.fraction).toBeGreaterThanOrEqual(0.01);
      expect(params.minSamplesLeaf.fraction).toBeLessThanOrEqual(0.3);
    }
  });

  test.each([
    [{ space: { tre: {} } }, /no model family "tre". Did you mean "tree"/],
    [{ space: { tree: { maxDeph: integer(1, 3) } } }, /space of "tree".*Did you mean "maxDepth"/],
    [{ space: { tree: { maxDepth: integer(9, 3) } } }, /"maxDepth": min \(9\) is above max/],
    [{ space: { tree: { maxDepth: real(1, 3) } } }, /maxDepth must be a whole number/],
    [{ space: { tree: { criterion: choice(["gini", "ginny"]) } } }, /criterion must be/],
    [{ models: [] }, /models is empty/],
    [{ trails: 5 }, /Did you mean "trials"/],
    [{ folds: 3, validationSize: 0.2 }, /folds or validationSize, not both/],
    [{ metric: "auc" }, /no metric "auc"/],
    [{ folds: 100, data: data.slice(0, 40) }, /30 training rows cannot make 100 folds/],
  ])("%j is refused by name", async (options, message) => {
    const error = await quick(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test("feature selection keeps the columns that matter, and the model then needs no others", async () => {
    const { best, model } = await quick({
      data: customers(1000).map(({ noise, ...rest }) => ({ noise, ...rest })),
      models: ["logistic"],
      selectFeatures: true,
      single: true,
      trials: 60,
      metric: "log-loss",
    });
    expect(best.columns).toEqual(["tenure", "plan", "charge"]);
    const { tenure, plan, charge } = data[0];
    expect(model.predictProba([{ charge, plan, tenure }])).toEqual(model.predictProba([data[0]]));
    expect(evaluate(model, customers(300, 1)).auroc).toBeGreaterThan(0.8);
  });

  test("the Pareto front holds exactly the trials that no other beats on both score and size", async () => {
    const { paretoFront, history } = await quick({ models: ["tree"], pareto: true, trials: 80 });
    const beats = (one, other) =>
      one.score >= other.score &&
      one.size <= other.size &&
      (one.score > other.score || one.size < other.size);
    const point = ({ score, size }) => `${score} ${size}`;
    const expected = history.filter((trial) => !history.some((other) => beats(other, trial)));
    expect(paretoFront.length).toBeGreaterThan(2);
    expect(new Set(paretoFront.map(point))).toEqual(new Set(expected.map(point)));
  });
});

describe("failures", () => {
  const learningRateInit = choice([0.01, 1e30]);
  const diverging = { solver: "sgd", earlyStopping: false, maxIter: 20, activation: "identity" };

  test("a candidate that fails is marked, and the search goes on", async () => {
    const { history, best, notices } = await quick({
      space: { mlp: { ...diverging, learningRateInit } },
      trials: 5,
    });
    expect(history.map(({ status }) => status).sort()).toEqual(["complete", "failed"]);
    expect(best.params.learningRateInit).toBe(0.01);
    expect(notices.join()).toMatch(/1 of 2 candidates failed/);
  });

  test("quick candidates that travel together score as they do alone, and fail one by one", async () => {
    const tree = { maxDepth: integer(1, 20), classWeight: choice([null, "balanced", { Maybe: 1 }]) };
    const options = { space: { tree }, population: 60, generations: 0, single: true };
    const { history } = await quick({ ...options, workers: 2 });
    const failed = history.filter(({ status }) => status === "failed");
    expect(failed.map(({ params }) => params.classWeight)).toEqual(Array(20).fill({ Maybe: 1 }));
    const alone = await quick({
      ...options,
      metric: (labels, probabilities) => auroc(labels, probabilities),
    });
    const scoresOf = (trials) => trials.map(({ score }) => score?.toFixed(10));
    expect(scoresOf(history)).toEqual(scoresOf(alone.history));
  });

  test("if all fail, the first error is raised", async () => {
    const metric = () => {
      throw new Error("my metric broke");
    };
    await expect(quick({ models: ["tree"], metric, trials: 5 })).rejects.toThrow("my metric broke");
    await expect(quick({ models: ["tree"], metric })).rejects.toThrow("my metric broke");
    await expect(quick({ models: ["tree"], metric: () => Number.NaN, trials: 5 })).rejects.toThrow("NaN");
  });
});

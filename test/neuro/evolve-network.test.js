import { decisionTree, evolveNetwork, loadModel, loadNetwork, mlp } from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import { expect, test } from "vitest";
import { largestDifference } from "../support/data.js";
import { scratchFolder } from "../support/scratch.js";

const corners = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];
const exclusiveOr = [0, 1, 1, 0];
const error = (network) =>
  corners.reduce((total, row, at) => total + (network.run(row)[0] - exclusiveOr[at]) ** 2, 0);
const task = { layout: [2, 3, 1], fitness: error, direction: "minimize" };

test.each(["genetic", "cma-es"])("%s evolves raw outputs that compute exclusive or", async (strategy) => {
  const network = await evolveNetwork({ ...task, strategy, target: 0.005, generations: 300 });
  expect(network.runAll(corners).flat()).toEqual(exclusiveOr.map((value) => expect.closeTo(value, 0.8)));
  expect(network.fitness).toBe(error(network));
});

test.each([
  [1, ["no", "yes"]],
  [2, ["left", "right"]],
  [3, [-1, 0, 1]],
])("a network of %i outputs saves and loads like any model", async (outputs, classes) => {
  const network = await evolveNetwork({ ...task, layout: [2, 4, outputs], classes, generations: 2 });
  const file = JSON.parse(JSON.stringify(network));
  expect(loadModel(file).classes).toEqual(classes);
  expect(loadModel(file).predict(corners)).toEqual(network.predict(corners));
  expect(
    largestDifference(loadPlainModel(file).predictProba(corners), network.predictProba(corners)),
  ).toBeLessThan(1e-12);
  expect(loadNetwork(file).runAll(corners)).toEqual(network.runAll(corners));
});

test("it starts from a fitted mlp", async () => {
  const start = mlp({ hiddenLayerSizes: [3], activation: "tanh", solver: "lbfgs" }).fit(corners, exclusiveOr);
  const fitness = (network) => -largestDifference(network.predictProba(corners), start.predictProba(corners));
  expect((await evolveNetwork({ layout: [2, 3, 1], start, fitness, generations: 0 })).fitness).toBe(-0);
  await expect(evolveNetwork({ ...task, layout: [2, 4, 1], start })).rejects.toThrow(/but it has \[2,3,1\]/);
});

test("it reports each generation's best, and resumes from a checkpoint", async () => {
  const seen = [];
  const onGeneration = ({ best, fitness }) => seen.push(error(best) === fitness);
  const saving = { ...task, checkpoint: scratchFolder(), resume: true, onGeneration };
  await evolveNetwork({ ...saving, generations: 2 });
  const resumed = await evolveNetwork({ ...saving, generations: 4 });
  expect(resumed.toJSON()).toEqual((await evolveNetwork({ ...task, generations: 4 })).toJSON());
  expect(seen).toEqual([true, true, true, true, true]);
});

test("bad input is refused", async () => {
  await expect(evolveNetwork({ ...task, layout: [2] })).rejects.toThrow(/layout must be two or more/);
  await expect(evolveNetwork({ ...task, layout: [1e5, 1e5] })).rejects.toThrow(/smaller network/);
  await expect(evolveNetwork({ ...task, classes: ["a"] })).rejects.toThrow(/needs 2 different classes/);
  await expect(evolveNetwork({ ...task, start: {} })).rejects.toThrow(/start must be a fitted network/);
  await expect(evolveNetwork({ ...task, populaton: 9 })).rejects.toThrow(/Did you mean "population"/);
  await expect(evolveNetwork({ ...task, layout: [3, 1] })).rejects.toThrow(/2 columns, but 3/);
  expect(() => loadNetwork(decisionTree().fit(corners, exclusiveOr).toJSON())).toThrow(
    /not a single network/,
  );
});

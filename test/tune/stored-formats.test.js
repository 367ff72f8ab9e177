// What release 0.1.0 wrote from synthetic rows. Never write these files again: every later release must open them.
import { cpSync, readFileSync } from "node:fs";
import { evolve, loadModel, real, train, tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { expect, test } from "vitest";
import { largestDifference } from "../support/data.js";
import { scratchFolder } from "../support/scratch.js";

const stored = "test/fixtures/format-1";
const readJson = (name) => JSON.parse(readFileSync(`${stored}/${name}.json`, "utf8"));
const data = await readTable(`${stored}/table.csv`);

function copyOf(name) {
  const folder = scratchFolder();
  cpSync(`${stored}/${name}`, folder, { recursive: true });
  return folder;
}

test.each(readJson("models"))(
  "a stored $name model predicts as it did",
  ({ file, labels, probabilities }) => {
    const model = loadModel(file);
    expect(model.predict(data)).toEqual(labels);
    expect(largestDifference(model.predictProba(data).slice(0, 8), probabilities)).toBeLessThan(1e-9);
  },
);

test("a stored recipe is fitted again", async () => {
  const recipe = readJson("recipe");
  expect((await train({ data, recipe, workers: 0 })).members).toEqual(recipe.members);
});

test("a stored journal of tune is opened, and compared with the run that resumes it", async () => {
  const options = {
    data,
    target: "churned",
    models: ["logistic", "tree"],
    folds: 2,
    metric: "f1",
    workers: 0,
  };
  const resume = (more) => tune({ ...options, trials: 8, checkpoint: copyOf("tune"), resume: true, ...more });
  expect((await resume()).trials).toBe(8);
  await expect(resume({ folds: 3 })).rejects.toThrow(/folds/);
});

test("a stored checkpoint of evolve continues without repeating its generations", async () => {
  let calls = 0;
  const fitness = ({ x }) => {
    calls++;
    return -x * x;
  };
  const options = { space: { x: real(-5, 5) }, fitness, population: 6, generations: 4 };
  const { logbook } = await evolve({ ...options, checkpoint: copyOf("evolve"), resume: true });
  expect(logbook).toHaveLength(5);
  expect(calls).toBeLessThanOrEqual(6);
});

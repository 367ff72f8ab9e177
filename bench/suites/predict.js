import { readFileSync } from "node:fs";
import { loadModel, randomStream, train } from "darwinfit";
import { loadModel as loadPlainModel } from "darwinfit/predict";
import Papa from "papaparse";
import { tables } from "../support/datasets.js";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

/** Mostly categories, and only numbers. Any other table is timed when it is named. */
const usualTables = ["telco-churn", "phoneme"];
const mostRows = 5000;
const rowsPerTiming = 100;
const budget = 0.2;

/** The same model sizes as the peer's. */
const families = {
  tree: {},
  forest: {},
  boosting: { earlyStopping: false },
  logistic: {},
  mlp: { maxIter: 10 },
  svm: {},
};

/** Seconds for one row, with a different row in each call, and for the whole batch. */
async function timeModel(model, batch) {
  let next = 0;
  const eachAlone = () => {
    for (let call = 0; call < rowsPerTiming; call++) model.predictProba([batch[next++ % batch.length]]);
  };
  const alone = await measure(eachAlone, budget);
  const together = await measure(() => model.predictProba(batch), budget);
  return [alone.seconds / rowsPerTiming, together.seconds];
}

async function compare(name) {
  const { path, target, drop } = tables[name];
  const { data } = Papa.parse(readFileSync(path, "utf8"), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  });
  const trainingRows = randomStream(0)
    .shuffle([...data.keys()])
    .slice(0, mostRows);
  const batch = data.slice(0, mostRows);
  const request = { families: Object.keys(families), trainingRows, batchRows: batch.length, budget };
  const peer = runPeer("predict_peer", "predict", { ...tables[name], ...request });
  const training = { data: trainingRows.map((row) => data[row]), target, ignore: drop, testSize: 0 };
  const results = [];
  for (const [family, params] of Object.entries(families)) {
    const file = (await train({ ...training, model: family, params })).model.toJSON();
    const [full, plain] = [
      await timeModel(loadModel(file), batch),
      await timeModel(loadPlainModel(file), batch),
    ];
    results.push({ family, full, plain, peer: peer[family] });
  }
  for (const [job, title] of ["one row", `${batch.length} rows`].entries()) {
    const beside = (ours, theirs) => `${duration(ours[job])} (${times(theirs[job] / ours[job])})`;
    printTable(
      `Predicting ${title} of ${name}, from raw cells`,
      results.map(({ family, full, plain, peer }) => ({
        family,
        "scikit-learn pipeline": duration(peer[job]),
        darwinfit: beside(full, peer),
        "darwinfit/predict and the exported module": beside(plain, peer),
      })),
    );
  }
}

export async function run({ tableNames }) {
  for (const name of tableNames.length === Object.keys(tables).length ? usualTables : tableNames)
    await compare(name);
}

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { randomStream, train } from "darwinfit";
import { tables } from "../support/datasets.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { budget, mostRows, readRows, timeModels } from "../support/time-predicting.js";

export const cores = 1;

/** Mostly categories, and only numbers. Any other table is timed when it is named. */
const usualTables = ["telco-churn", "phoneme"];

/** The same model sizes as the peer's. */
const families = {
  tree: {},
  forest: {},
  boosting: { earlyStopping: false },
  logistic: {},
  mlp: { maxIter: 10 },
  svm: {},
};

/**
 * The small predictor is for where no model is fitted and no WebAssembly runs, so it gets a thread of its own:
 * once a WebAssembly memory has grown, V8 checks each access to any typed array of that thread.
 */
async function timePlainModels(path, files) {
  const workerData = { entry: "darwinfit/predict", path, files };
  const worker = new Worker(new URL("../support/time-predicting.js", import.meta.url), { workerData });
  return (await once(worker, "message"))[0];
}

async function compare(name) {
  const { path, target, drop } = tables[name];
  const data = readRows(path);
  const trainingRows = randomStream(0)
    .shuffle([...data.keys()])
    .slice(0, mostRows);
  const batchRows = Math.min(data.length, mostRows);
  const request = { families: Object.keys(families), trainingRows, batchRows, budget };
  const peer = runPeer("predict_peer", "predict", { ...tables[name], ...request });
  const training = { data: trainingRows.map((row) => data[row]), target, ignore: drop, testSize: 0 };
  const files = [];
  for (const [model, params] of Object.entries(families))
    files.push((await train({ ...training, model, params })).model.toJSON());
  const full = await timeModels({ entry: "darwinfit", path, files });
  const plain = await timePlainModels(path, files);
  for (const [job, title] of ["one row", `${batchRows} rows`].entries()) {
    const beside = (ours, theirs) => `${duration(ours[job])} (${times(theirs[job] / ours[job])})`;
    printTable(
      `Predicting ${title} of ${name}, from raw cells`,
      Object.keys(families).map((family, index) => ({
        family,
        "scikit-learn pipeline": duration(peer[family][job]),
        darwinfit: beside(full[index], peer[family]),
        "darwinfit/predict and the exported module": beside(plain[index], peer[family]),
      })),
    );
  }
}

export async function run({ tableNames }) {
  for (const name of tableNames.length === Object.keys(tables).length ? usualTables : tableNames)
    await compare(name);
}

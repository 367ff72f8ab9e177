import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { trainTestSplit } from "darwinfit";
import Papa from "papaparse";
import { runCommand } from "../support/command.js";
import { tables } from "../support/datasets.js";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 1;

const trials = 1000;

const readRows = (path) =>
  Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data;

/** Writes the training and test files that both sides read, and returns their paths. */
function writeSplit({ path, target }, folder) {
  const rows = readRows(path);
  const { XTrain, XTest } = trainTestSplit(
    rows,
    rows.map((row) => row[target]),
  );
  return Object.entries({ train: XTrain, test: XTest }).map(([name, part]) => {
    const file = join(folder, `${name}.csv`);
    writeFileSync(file, Papa.unparse(part));
    return file;
  });
}

/** scikit-learn scores the very candidates that `tune` chose. Both sides are timed as whole processes. */
async function compare(name) {
  const { target, drop } = tables[name];
  using scratch = scratchFolder();
  const out = scratch.path;
  const [train, test] = writeSplit(tables[name], out);
  const flags = `--models tree --trials ${trials} --folds 5 --metric auroc --no-prune --single --workers 0 --overwrite`;
  const tune = () =>
    runCommand("tune", train, "--test", test, "--target", target, "--out", out, ...flags.split(" "));
  const ours = await measure(() => tune().result, 3);
  const candidates = readRows(join(out, "trials.csv")).map(({ params }) => JSON.parse(params));
  const request = { train, test, target, drop, seed: 0, candidates };
  const peer = await measure(() => runPeer("tree_search_peer", "crossValidate", request), 0);
  return {
    Table: name,
    darwinfit: duration(ours.seconds),
    "scikit-learn": duration(peer.seconds),
    Ratio: times(peer.seconds / ours.seconds),
    "Test AUROC": `${ours.result.test.auroc.toFixed(4)} / ${peer.result.toFixed(4)}`,
  };
}

/** The peer takes most of a minute on Telco, so other tables run only when they are named. */
export async function run({ tableNames }) {
  const rows = [];
  const isEveryTable = tableNames.length === Object.keys(tables).length;
  for (const name of isEveryTable ? ["telco-churn"] : tableNames) rows.push(await compare(name));
  printTable(`${trials} log-scaled tree candidates, 5 folds each`, rows);
}

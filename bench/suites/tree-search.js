import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { runCommand } from "../support/command.js";
import { tables } from "../support/datasets.js";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

const trials = 1000;

/** scikit-learn scores the very candidates that `tune` chose. Both sides are timed as whole processes. */
async function compare(name) {
  const table = tables[name];
  const out = mkdtempSync(join(tmpdir(), "darwinfit-trees-"));
  const flags = `--models tree --trials ${trials} --folds 5 --metric auroc --no-prune --single --workers 0`;
  const ours = runCommand("tune", table.path, "--target", table.target, "--out", out, ...flags.split(" "));
  const { data } = Papa.parse(readFileSync(join(out, "trials.csv"), "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  rmSync(out, { recursive: true });
  const request = { ...table, seed: 0, candidates: data.map(({ params }) => JSON.parse(params)) };
  const peer = await measure(() => runPeer("tree_search_peer", "crossValidate", request), 0);
  return {
    Table: name,
    darwinfit: duration(ours.seconds),
    "scikit-learn": duration(peer.seconds),
    Ratio: times(peer.seconds / ours.seconds),
    "Test AUROC (each on its own split)": `${ours.result.test.auroc.toFixed(4)} / ${peer.result.toFixed(4)}`,
  };
}

/** The peer takes most of a minute on Telco, so other tables run only when they are named. */
export async function run({ tableNames }) {
  const rows = [];
  const isEveryTable = tableNames.length === Object.keys(tables).length;
  for (const name of isEveryTable ? ["telco-churn"] : tableNames) rows.push(await compare(name));
  printTable(`${trials} log-scaled tree candidates, 5 folds each`, rows);
}

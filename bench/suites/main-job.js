import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomStream } from "darwinfit";
import Papa from "papaparse";
import { runCommand } from "../support/command.js";
import { tables } from "../support/datasets.js";
import { mean } from "../support/measure.js";
import { duration, printTable } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 2;

const { path, target } = tables["telco-churn"];

function writeShuffled(file, seed) {
  const { data } = Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true });
  const labels = randomStream(seed).shuffle(data.map((row) => row[target]));
  writeFileSync(file, Papa.unparse(data.map((row, index) => ({ ...row, [target]: labels[index] }))));
  return file;
}

export function run({ seeds = 5 }) {
  using scratch = scratchFolder();
  const folder = scratch.path;
  const files = { real: () => path, shuffled: (seed) => writeShuffled(join(folder, "shuffled.csv"), seed) };
  const rows = Object.entries(files).map(([labels, fileFor]) => {
    const runs = Array.from({ length: seeds }, (_, seed) =>
      runCommand(
        "tune",
        fileFor(seed),
        "--target",
        target,
        "--seed",
        seed,
        "--out",
        join(folder, "run"),
        "--overwrite",
      ),
    );
    const meanOf = (field) => mean(runs.map(({ result }) => field(result))).toFixed(4);
    return {
      labels,
      "test AUROC": meanOf(({ test }) => test.auroc),
      "logistic baseline": meanOf(({ baselines }) => baselines.logistic),
      "selection AUROC": meanOf(({ selection }) => selection.score),
      time: duration(mean(runs.map(({ seconds }) => seconds))),
      "highest peak memory": `${Math.round(Math.max(...runs.map(({ megabytes }) => megabytes)))} MB`,
    };
  });
  printTable(`darwinfit tune on Telco churn at its defaults (means over ${seeds} seeds)`, rows);
}

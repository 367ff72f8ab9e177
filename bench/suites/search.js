import { join } from "node:path";
import { runCommand } from "../support/command.js";
import { tables } from "../support/datasets.js";
import { geometricMean, mean } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { printTable } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 2;

const peerSeconds = 30;
const limits = [6, 30];

function compare(table, seed, folder) {
  const [train, test, out] = ["train.csv", "test.csv", "run"].map((name) => join(folder, name));
  const { path, target, drop } = table;
  runPeer("search_peer", "split", { path, target, seed, train, test });
  const request = { train, test, target, drop, seed, seconds: peerSeconds, threads: cores };
  const peer = runPeer("search_peer", "search", request, { threads: cores });
  const ours = limits.map((limit) => {
    const flags = ["--target", target, "--test", test, "--metric", "log-loss", "--seed", seed];
    const { result, seconds } = runCommand(
      "tune",
      train,
      ...flags,
      "--time",
      `${limit}s`,
      "--out",
      out,
      "--overwrite",
    );
    return { logLoss: result.test.logLoss, seconds };
  });
  return [peer, ...ours];
}

export function run({ tableNames, seeds = 1 }) {
  using scratch = scratchFolder();
  const folder = scratch.path;
  const ratios = limits.map(() => []);
  const rows = tableNames.map((name) => {
    const runs = Array.from({ length: seeds }, (_, seed) => compare(tables[name], seed, folder));
    const meanOf = (side, field) => mean(runs.map((sides) => sides[side][field]));
    const cell = (side) => `${meanOf(side, "logLoss").toFixed(4)} in ${meanOf(side, "seconds").toFixed(1)} s`;
    const row = { table: name, "Optuna with LightGBM": cell(0) };
    for (const [index, limit] of limits.entries()) {
      ratios[index].push(meanOf(index + 1, "logLoss") / meanOf(0, "logLoss"));
      row[`--time ${limit}s`] = cell(index + 1);
      row[`ratio at ${limit} s`] = ratios[index].at(-1).toFixed(3);
    }
    return row;
  });
  const means = limits.map((limit, index) => [
    `ratio at ${limit} s`,
    geometricMean(ratios[index]).toFixed(3),
  ]);
  printTable("Test log loss of the whole search", [
    ...rows,
    { table: "geometric mean", ...Object.fromEntries(means) },
  ]);
}

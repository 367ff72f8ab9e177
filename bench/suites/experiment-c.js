import { tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { protocol } from "../../examples/c-protocol.js";
import { tables } from "../support/datasets.js";
import { measure, median } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

const table = tables["telco-churn"];

/** Both sides are timed from reading the file. DEAP takes about a minute, so it runs on the first seed only. */
export async function run({ seeds = 5 }) {
  const runs = [];
  for (let seed = 0; seed < seeds; seed++) {
    const search = async () =>
      tune({ data: await readTable(table.path), target: table.target, ...protocol, seed, workers: 0 });
    const { seconds, result } = await measure(search, 0);
    runs.push({ seconds, score: result.selection.score, fits: result.trials });
  }
  const { population, generations } = protocol;
  const peer = runPeer("tree_search_peer", "evolve", { ...table, seed: 0, population, generations });
  const medians = Object.fromEntries(
    Object.keys(peer).map((field) => [field, median(runs.map((each) => each[field]))]),
  );
  const sides = {
    "DEAP with scikit-learn": peer,
    "darwinfit, first run in its process": runs[0],
    [`darwinfit, median of ${seeds} seeds in one process`]: medians,
  };
  const rows = Object.entries(sides).map(([name, { seconds, score, fits }]) => ({
    Search: name,
    Time: duration(seconds),
    Ratio: times(peer.seconds / seconds),
    Fits: fits,
    "Selection AUROC": score.toFixed(4),
  }));
  printTable("Evolving a tree's hyper-parameters on Telco churn: 1,000 individuals, 20 generations", rows);
}

import { accuracy, auroc, logLoss, Matrix, svm } from "darwinfit";
import { encodedSplit } from "../support/datasets.js";
import { geometricMean, mean, measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

/** Beyond this, scikit-learn's calibration alone would take most of the suite's time. */
const mostRows = 15_000;
/** Scores on fewer training rows than this are a mean over several splits. */
const fewRows = 5000;

/** Only the first split of a table is timed. */
function splitOf(table, seed) {
  const split = encodedSplit(table, { seed, scaled: true });
  return { ...split, table, rows: Math.min(split.XTrain.rows, mostRows), budget: seed === 0 ? 0.3 : 0 };
}

async function fitOurs({ XTrain: { data, columns }, yTrain, XTest, rows, budget }, probability) {
  const [X, y] = [new Matrix(data.subarray(0, rows * columns), rows, columns), yTrain.slice(0, rows)];
  const { seconds, result: model } = await measure(() => svm({ probability }).fit(X, y), budget);
  return { seconds, predicted: probability ? model.predictProba(XTest) : model.predict(XTest) };
}

function scoresOf(runs, probability) {
  const meanScore = (metric, side) =>
    mean(runs.map((run) => metric(run.yTest, run[side].predicted))).toFixed(4);
  const both = (metric) => `${meanScore(metric, "ours")} / ${meanScore(metric, "peer")}`;
  if (probability) return { splits: runs.length, AUROC: both(auroc), "log loss": both(logLoss) };
  const [{ ours, peer }] = runs;
  return { accuracy: both(accuracy), "same label": accuracy(peer.predicted, ours.predicted).toFixed(4) };
}

async function compare(title, splits, probability) {
  const fits = splits.map(({ folder, rows, budget }) => ({ folder, rows, budget }));
  const peers = runPeer("svm_peer", "fit", { fits, probability });
  const runs = [];
  for (const split of splits)
    runs.push({ ...split, peer: peers[runs.length], ours: await fitOurs(split, probability) });
  const timed = runs.filter(({ budget }) => budget > 0);
  const ratioOf = ({ ours, peer }) => peer.seconds / ours.seconds;
  printTable(`${title} (scores: darwinfit / scikit-learn)`, [
    ...timed.map((run) => ({
      table: run.table,
      rows: run.rows,
      darwinfit: duration(run.ours.seconds),
      "scikit-learn": duration(run.peer.seconds),
      ratio: times(ratioOf(run)),
      ...scoresOf(
        runs.filter(({ table }) => table === run.table),
        probability,
      ),
    })),
    { table: "geometric mean", ratio: times(geometricMean(timed.map(ratioOf))) },
  ]);
}

export async function run({ tableNames, seeds }) {
  const firsts = tableNames.map((table) => splitOf(table, 0));
  const others = firsts.flatMap(({ table, rows }) =>
    Array.from({ length: (seeds ?? (rows < fewRows ? 3 : 1)) - 1 }, (_, turn) => splitOf(table, turn + 1)),
  );
  await compare("SVM fit, probability: false", firsts, false);
  await compare("SVM fit with calibrated probabilities", [...firsts, ...others], true);
}

import { accuracy, auroc, logLoss, Matrix, svm } from "darwinfit";
import { encodedSplit } from "../support/datasets.js";
import { geometricMean, mean, measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

/** scikit-learn needs over a minute to calibrate on more rows than this. */
const mostRows = 15_000;
/** Scores on fewer training rows than this are a mean over several splits. */
const fewRows = 5000;

/** Fits both sides to one split, with equal options. */
async function fitBoth(name, seed, options) {
  const { folder, XTrain, yTrain, XTest, yTest } = encodedSplit(name, { seed, scaled: true });
  const rows = Math.min(XTrain.rows, mostRows);
  const X = new Matrix(XTrain.data.subarray(0, rows * XTrain.columns), rows, XTrain.columns);
  const y = yTrain.slice(0, rows);
  const { seconds, result: model } = await measure(() => svm(options).fit(X, y), seed === 0 ? 0.3 : 0);
  const peer = runPeer("svm_peer", "fit", { folder, rows, options, budget: seed === 0 ? 0.3 : 0 });
  return { rows, seconds, model, peer, XTest, yTest };
}

const timing = ({ rows, seconds, peer }) => ({
  rows,
  darwinfit: duration(seconds),
  "scikit-learn": duration(peer.seconds),
  ratio: times(peer.seconds / seconds),
});

async function withVotes(name) {
  const run = await fitBoth(name, 0, { probability: false });
  const labels = run.model.predict(run.XTest);
  const both = [labels, run.peer.labels].map((predicted) => accuracy(run.yTest, predicted).toFixed(4));
  return {
    run,
    scores: { accuracy: both.join(" / "), "same label": accuracy(run.peer.labels, labels).toFixed(4) },
  };
}

async function withProbabilities(name, seeds) {
  const runs = [await fitBoth(name, 0, { probability: true })];
  const count = seeds ?? (runs[0].rows < fewRows ? 3 : 1);
  while (runs.length < count) runs.push(await fitBoth(name, runs.length, { probability: true }));
  const sides = [
    runs.map(({ model, XTest }) => model.predictProba(XTest)),
    runs.map(({ peer }) => peer.probabilities),
  ];
  const both = (metric) =>
    sides
      .map((side) => mean(runs.map(({ yTest }, seed) => metric(yTest, side[seed]))).toFixed(4))
      .join(" / ");
  return { run: runs[0], scores: { splits: count, AUROC: both(auroc), "log loss": both(logLoss) } };
}

export async function run({ tableNames, seeds }) {
  for (const [title, compare] of [
    ["SVM fit, probability: false", withVotes],
    ["SVM fit with calibrated probabilities", withProbabilities],
  ]) {
    const rows = [];
    const ratios = [];
    for (const table of tableNames) {
      const { run, scores } = await compare(table, seeds);
      rows.push({ table, ...timing(run), ...scores });
      ratios.push(run.peer.seconds / run.seconds);
    }
    printTable(`${title} (scores: darwinfit / scikit-learn)`, [
      ...rows,
      { table: "geometric mean", ratio: times(geometricMean(ratios)) },
    ]);
  }
}

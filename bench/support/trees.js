import { auroc, logLoss } from "darwinfit";
import { encodedSplit } from "./datasets.js";
import { geometricMean, mean, measure } from "./measure.js";
import { runPeer } from "./peer.js";
import { duration, printTable, times } from "./print.js";

async function fitSplit(learner, { XTrain, yTrain, XTest, yTest }, budget) {
  const { seconds, result: model } = await measure(() => learner.fit(XTrain, yTrain), budget);
  const { seconds: predictSeconds, result } = await measure(() => model.predictProba(XTest), budget / 4);
  return { seconds, predictSeconds, auroc: auroc(yTest, result), logLoss: logLoss(yTest, result) };
}

/** Prints the times and test scores of `learnerFor(seed)` beside those of a model of trees_peer.py. */
export async function compareTrees(title, learnerFor, model, { tableNames, seeds }) {
  const budget = 0.5 / seeds;
  const rows = [];
  const ratios = { seconds: [], predictSeconds: [] };
  for (const name of tableNames) {
    const splits = Array.from({ length: seeds }, (_, seed) => encodedSplit(name, { seed }));
    const ours = [];
    for (const [seed, split] of splits.entries()) ours.push(await fitSplit(learnerFor(seed), split, budget));
    const theirs = runPeer("trees_peer", "fit", {
      model,
      folders: splits.map(({ folder }) => folder),
      budget,
    });
    const means = (field) => [ours, theirs].map((side) => mean(side.map((answer) => answer[field])));
    const both = (field, format = (value) => value.toFixed(4)) => means(field).map(format).join(" / ");
    for (const [field, list] of Object.entries(ratios)) list.push(means(field)[1] / means(field)[0]);
    rows.push({
      Table: name,
      Fit: both("seconds", duration),
      "Fit ratio": times(ratios.seconds.at(-1)),
      Predict: both("predictSeconds", duration),
      "Predict ratio": times(ratios.predictSeconds.at(-1)),
      "Test AUROC": both("auroc"),
      "Test log loss": both("logLoss"),
    });
  }
  rows.push({
    Table: "geometric mean",
    "Fit ratio": times(geometricMean(ratios.seconds)),
    "Predict ratio": times(geometricMean(ratios.predictSeconds)),
  });
  printTable(`${title}: darwinfit / scikit-learn (means over ${seeds} splits)`, rows);
}

import { auroc, gradientBoosting, logLoss } from "darwinfit";
import { encodedSplit } from "../support/datasets.js";
import { geometricMean, mean, measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";

export const cores = 1;

/** LightGBM's defaults, which hold no rows out. */
const learner = gradientBoosting({ earlyStopping: false });

async function fitSplit({ XTrain, yTrain, XTest, yTest }, budget) {
  const { seconds, result: model } = await measure(() => learner.fit(XTrain, yTrain), budget);
  const predicted = await measure(() => model.predictProba(XTest), budget / 4);
  return {
    seconds,
    predictSeconds: predicted.seconds,
    logLoss: logLoss(yTest, predicted.result),
    auroc: model.classes.length === 2 ? auroc(yTest, predicted.result) : null,
  };
}

export async function run({ tableNames, seeds = 5 }) {
  const budget = 1 / seeds;
  const rows = [];
  const ratios = { seconds: [], predictSeconds: [], logLoss: [] };
  for (const name of tableNames) {
    const splits = Array.from({ length: seeds }, (_, seed) => encodedSplit(name, { seed }));
    const ours = [];
    for (const split of splits) ours.push(await fitSplit(split, budget));
    const theirs = runPeer("boosting_peer", "fit", { folders: splits.map((split) => split.folder), budget });
    const means = (field) => [ours, theirs].map((side) => mean(side.map((answer) => answer[field])));
    const both = (field, format) => means(field).map(format).join(" / ");
    for (const [field, list] of Object.entries(ratios)) list.push(means(field)[1] / means(field)[0]);
    rows.push({
      Table: name,
      Fit: both("seconds", duration),
      "Fit ratio": times(ratios.seconds.at(-1)),
      Predict: both("predictSeconds", duration),
      "Predict ratio": times(ratios.predictSeconds.at(-1)),
      "Test log loss": both("logLoss", (value) => value.toFixed(4)),
      "Test AUROC": ours[0].auroc === null ? "" : both("auroc", (value) => value.toFixed(4)),
    });
  }
  rows.push({
    Table: "geometric mean",
    "Fit ratio": times(geometricMean(ratios.seconds)),
    "Predict ratio": times(geometricMean(ratios.predictSeconds)),
    "Test log loss": `${(1 / geometricMean(ratios.logLoss)).toFixed(3)} of LightGBM's`,
  });
  printTable(`Boosting, 100 rounds of 31 leaves: darwinfit / LightGBM (means over ${seeds} splits)`, rows);
}

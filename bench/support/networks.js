import { logLoss } from "darwinfit";
import { encodedSplit } from "./datasets.js";
import { geometricMean, measure } from "./measure.js";
import { runPeer } from "./peer.js";
import { duration, printTable, times } from "./print.js";

const budget = 0.5;

/** Prints the time and test log loss of `learner` beside those of a job of networks_peer.py, on each table. */
export async function compareFits(title, learner, { job, ...request }, { tableNames, scaled }) {
  const splits = tableNames.map((name) => encodedSplit(name, { scaled }));
  const peers = runPeer("networks_peer", job, {
    ...request,
    budget,
    folders: splits.map(({ folder }) => folder),
  });
  const rows = [];
  const ratios = [];
  for (const [index, { XTrain, yTrain, XTest, yTest }] of splits.entries()) {
    const { seconds, result } = await measure(() => learner.fit(XTrain, yTrain), budget);
    ratios.push(peers[index].seconds / seconds);
    rows.push({
      Table: tableNames[index],
      darwinfit: duration(seconds),
      "scikit-learn": duration(peers[index].seconds),
      Ratio: times(ratios[index]),
      "Log loss": logLoss(yTest, result.predictProba(XTest)).toFixed(4),
      "Its log loss": peers[index].logLoss.toFixed(4),
    });
  }
  printTable(title, [...rows, { Table: "geometric mean", Ratio: times(geometricMean(ratios)) }]);
}

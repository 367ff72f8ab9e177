import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { accuracy, auroc, averagePrecision, f1, logLoss, Matrix, mcc, randomStream } from "darwinfit";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 1;

const onScores = { auroc, averagePrecision, logLoss };
const all = { ...onScores, accuracy, f1, mcc };

/** Synthetic softmax outputs that lean towards the true class. */
function draw(rows, classes) {
  const random = randomStream(0, "metrics");
  const labels = new Int32Array(rows).map(() => random.below(classes));
  const predicted = new Int32Array(rows);
  const data = new Float64Array(rows * classes);
  for (let row = 0; row < rows; row++) {
    const odds = Array.from({ length: classes }, (_, label) =>
      Math.exp(2 * random.normal() + 3 * (label === labels[row])),
    );
    const total = odds.reduce((sum, each) => sum + each);
    data.set(
      odds.map((each) => each / total),
      row * classes,
    );
    predicted[row] = odds.indexOf(Math.max(...odds));
  }
  return { labels, predicted, probabilities: new Matrix(data, rows, classes) };
}

function runScikitLearn({ labels, probabilities }) {
  using scratch = scratchFolder();
  const folder = scratch.path;
  writeFileSync(join(folder, "labels.i32"), labels);
  writeFileSync(join(folder, "probabilities.f64"), probabilities.data);
  return runPeer("metrics_peer", "score", {
    folder,
    classes: probabilities.columns,
    names: Object.keys(all),
  });
}

export async function run() {
  const lines = [];
  for (const [rows, classes] of [
    [2000, 2],
    [1_000_000, 2],
    [20_000, 100],
  ]) {
    const drawn = draw(rows, classes);
    const peer = runScikitLearn(drawn);
    for (const [name, metric] of Object.entries(all)) {
      const given = name in onScores ? drawn.probabilities : drawn.predicted;
      const { seconds, result } = await measure(() => metric(drawn.labels, given), 0.1);
      const [peerSeconds, peerResult] = peer[name];
      lines.push({
        Metric: name,
        Rows: rows,
        Classes: classes,
        darwinfit: duration(seconds),
        "scikit-learn": duration(peerSeconds),
        Ratio: times(peerSeconds / seconds),
        Score: result.toFixed(6),
        Difference: Math.abs(result - peerResult).toExponential(0),
      });
    }
  }
  printTable("Metrics on synthetic predictions", lines);
}

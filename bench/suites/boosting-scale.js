import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gradientBoosting, logLoss, Matrix, randomStream } from "darwinfit";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 1;

const columns = 50;

/** Normal columns, of which 20 bear on the label through waves and products. */
function synthetic(rows, seed) {
  const random = randomStream(seed, "boosting-scale");
  const data = new Float64Array(rows * columns);
  for (let at = 0; at < data.length; at++) data[at] = random.normal();
  const y = Array.from({ length: rows }, (_, row) => {
    let logOdds = 0;
    for (let pair = 0, at = row * columns; pair < 10; pair++, at += 2) {
      logOdds += (Math.sin(2 * data[at]) + (data[at] + 0.5) * data[at + 1]) * (2 / (pair + 2));
    }
    return Number(random.uniform() < 1 / (1 + Math.exp(-logOdds)));
  });
  return { X: new Matrix(data, rows, columns), y };
}

function fitPeer(train, test) {
  using scratch = scratchFolder();
  const folder = scratch.path;
  for (const [name, { X, y }] of Object.entries({ train, test })) {
    writeFileSync(join(folder, `X_${name}.f64`), X.data);
    writeFileSync(join(folder, `y_${name}.f64`), Float64Array.from(y));
  }
  writeFileSync(join(folder, "shape.json"), JSON.stringify({ columns }));
  return runPeer("boosting_peer", "fit", { folders: [folder], budget: 0 })[0];
}

export async function run() {
  const test = synthetic(50_000, 1);
  const table = [];
  for (const rows of [100_000, 300_000, 1_000_000]) {
    const train = synthetic(rows, 0);
    const fit = () => gradientBoosting({ earlyStopping: false }).fit(train.X, train.y);
    const { seconds, result: model } = await measure(fit, 0);
    const peakBytes = process.resourceUsage().maxRSS * 1024;
    const peer = fitPeer(train, test);
    table.push({
      Rows: rows.toLocaleString("en"),
      Fit: `${duration(seconds)} / ${duration(peer.seconds)}`,
      Ratio: times(peer.seconds / seconds),
      "Ours per 100,000 rows": duration((seconds * 1e5) / rows),
      "Our peak memory, data included": `${(peakBytes / 1e9).toFixed(2)} GB`,
      "Test log loss": `${logLoss(test.y, model.predictProba(test.X)).toFixed(4)} / ${peer.logLoss.toFixed(4)}`,
    });
  }
  printTable(`Boosting on synthetic rows of ${columns} columns, 100 rounds: darwinfit / LightGBM`, table);
}

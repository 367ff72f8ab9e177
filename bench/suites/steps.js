import { join } from "node:path";
import { loadModel, Matrix, randomStream, train } from "darwinfit";
import { readTable } from "darwinfit/io";
import { importInternals } from "../support/internals.js";
import { measure } from "../support/measure.js";
import { runPeer } from "../support/peer.js";
import { duration, printTable, times } from "../support/print.js";
import { scratchFolder } from "../support/scratch.js";
import { writeShape } from "../support/shapes.js";

export const cores = 1;

const sizes = [30_000, 300_000];
const blended = 20;

async function jobsOn(path, inside) {
  const data = await readTable(path);
  const result = await train({ data, target: "label", model: "boosting" });
  const rows = inside.indices(data.rows);
  const { labels } = inside.readTarget(data.columns.at(-1));
  const probabilities = new Matrix(result.model.predictProba(data).flat(), data.rows, 2);
  const random = randomStream(0, "steps");
  const contenders = Array.from({ length: blended }, () => ({
    likelihoods: Float64Array.from(labels, () => 0.05 + 0.9 * random.uniform()),
    price: 0.001,
  }));
  const saved = JSON.stringify(result.model);
  return {
    "one pass over the numbers": () =>
      data.columns.map(({ cells }) => inside.sum(cells.numbers ?? cells.codes)),
    encoding() {
      const inputs = inside.describeInputs(data.columns.slice(0, -1), rows);
      const matrix = inside.readColumns(inputs, data);
      return inside.fitEncoder({ inputs, matrix, rows, labels, classCount: 2, encoding: "scaled" });
    },
    interval: () => inside.scoreInterval(inside.metrics.auroc, { labels, probabilities }),
    blending: () => inside.greedyBlend(contenders),
    importance: () => result.importances(),
    report: () => result.report(),
    saving: () => JSON.stringify(result.model),
    loading: () => loadModel(JSON.parse(saved)),
  };
}

async function timeJobs(rows, inside) {
  using scratch = scratchFolder();
  const folder = scratch.path;
  const path = join(folder, "table.csv");
  writeShape(path, { rows, numbers: 17, levels: [3, 8, 20], missing: 0.05 });
  const ours = {};
  for (const [name, job] of Object.entries(await jobsOn(path, inside)))
    ours[name] = (await measure(job)).seconds;
  return { ours, peer: runPeer("steps_peer", "steps", { path }) };
}

export async function run() {
  const inside = await importInternals(
    ...["core/arrays", "metrics/interval", "metrics/table", "predict/read-inputs", "table/describe-inputs"],
    ...["table/fit-encoder", "table/target", "tune/final/greedy"],
  );
  const [small, large] = [await timeJobs(sizes[0], inside), await timeJobs(sizes[1], inside)];
  const cell = ({ ours, peer }, name) =>
    duration(ours[name]) +
    (name in peer ? ` / ${duration(peer[name])} (${times(peer[name] / ours[name])})` : "");
  printTable(
    "The steps around a fit, on a synthetic table of 20 columns",
    Object.keys(small.ours).map((name) => ({
      Step: name,
      "30,000 rows": cell(small, name),
      "300,000 rows": cell(large, name),
      Growth: times(large.ours[name] / small.ours[name]),
    })),
  );
}

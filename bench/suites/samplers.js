import { tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { tables } from "../support/datasets.js";
import { mean } from "../support/measure.js";
import { printTable } from "../support/print.js";
import { openTpe, sampler } from "../support/tpe.js";

export const cores = 2;

const trials = 100;

/** Cheap tables, so that thousands of fits take minutes. */
const cases = [
  ["tree", "telco-churn"],
  ["tree", "phoneme"],
  ["tree", "segment"],
  ["tree", "sick"],
  ["boosting", "credit-g"],
  ["boosting", "hr-attrition"],
  ["boosting", "sick"],
];

const standardError = (values) =>
  Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

export async function run({ tableNames, seeds = 10 }) {
  const tpe = openTpe();
  const rivals = { random: () => sampler("random", (context) => context.drawUnseen()), TPE: tpe.algorithm };
  const gaps = { random: [], TPE: [] };
  const describe = (values) => `${mean(values).toFixed(2)}% ± ${standardError(values).toFixed(2)}`;
  const rows = [];
  for (const [family, name] of cases.filter(([, name]) => tableNames.includes(name))) {
    const options = {
      data: await readTable(tables[name].path),
      target: tables[name].target,
      models: [family],
      trials,
    };
    const bestLoss = async (seed, algorithm) => {
      const settings = { metric: "log-loss", validationSize: 0.3, testSize: 0, single: true };
      return (await tune({ ...options, ...settings, seed, algorithm })).selection.score;
    };
    const ours = [];
    for (let seed = 0; seed < seeds; seed++) ours.push(await bestLoss(seed));
    const row = { family, table: name, evolution: mean(ours).toFixed(4) };
    for (const [rival, create] of Object.entries(rivals)) {
      for (let seed = 0; seed < seeds; seed++)
        gaps[rival].push(100 * ((await bestLoss(seed, create(seed))) / ours[seed] - 1));
      row[rival] = describe(gaps[rival].slice(-seeds));
    }
    rows.push(row);
  }
  tpe.close();
  const overall = { family: "all", random: describe(gaps.random), TPE: describe(gaps.TPE) };
  printTable(`Best selection log loss in ${trials} evaluations, and how much higher each rival's is`, [
    ...rows,
    overall,
  ]);
}

import { readFileSync } from "node:fs";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import Papa from "papaparse";
import { measure } from "./measure.js";

export const mostRows = 5000;
export const budget = 0.2;
const rowsPerTiming = 100;

export function readRows(path) {
  return Papa.parse(readFileSync(path, "utf8"), { header: true, dynamicTyping: true, skipEmptyLines: true })
    .data;
}

/** For each model file, the seconds for one row, with a different row in each call, and for a batch. */
export async function timeModels({ entry, path, files }) {
  const { loadModel } = await import(entry);
  const batch = readRows(path).slice(0, mostRows);
  const times = [];
  for (const model of files.map(loadModel)) {
    let next = 0;
    const eachAlone = () => {
      for (let call = 0; call < rowsPerTiming; call++) model.predictProba([batch[next++ % batch.length]]);
    };
    const alone = await measure(eachAlone, budget);
    const together = await measure(() => model.predictProba(batch), budget);
    times.push([alone.seconds / rowsPerTiming, together.seconds]);
  }
  return times;
}

if (!isMainThread) parentPort.postMessage(await timeModels(workerData));

// Times each step of the main job on the table that is named, and prints the times as JSON.
import { createReadStream } from "node:fs";
import { exportJavaScript, exportOnnx, loadModel, tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { measure } from "./measure.js";
import { duration } from "./print.js";

const path = process.argv[2];
const row = {};

async function step(name, work) {
  const { seconds, result } = await measure(work, 0);
  row[name] = duration(seconds);
  return result;
}

await step("one pass", async () => {
  let cells = 0;
  for await (const text of createReadStream(path, "utf8")) cells += text.split(",").length;
  return cells;
});
const data = await step("read", () => readTable(path));
const result = await step("tune", () => tune({ data, target: "label" }));
row.trials = result.trials;
row["test / logistic"] = [result.test.score, result.baselines.logistic]
  .map((score) => score.toFixed(3))
  .join(" / ");
await step("report", () => result.report());
row["peak memory"] = `${Math.round(process.resourceUsage().maxRSS / 1000)} MB`;
const text = await step("save", () => JSON.stringify(result.model));
row.file = `${(text.length / 1e6).toFixed(1)} MB`;
const model = await step("load", () => loadModel(JSON.parse(text)));
await step("predict all", () => model.predict(data));
await step("to JS", () => exportJavaScript(model));
await step("to ONNX", () => exportOnnx(model));
console.log(JSON.stringify(row));

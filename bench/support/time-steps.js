// Runs in Node and in a browser, so it imports nothing of either.
import { exportJavaScript, exportOnnx, loadModel, tune } from "darwinfit";
import { readTable } from "darwinfit/io";
import { measure } from "./measure.js";
import { duration } from "./print.js";

const exportedRows = 1000;

/** Only splits the file at its commas. */
async function onePass(file) {
  let cells = 0;
  for await (const text of file.stream().pipeThrough(new TextDecoderStream()))
    cells += text.split(",").length;
  return cells;
}

/** Synthetic tables have no quotes. */
async function firstRows(file) {
  const lines = (await file.slice(0, 2 ** 25).text()).split("\n", exportedRows + 2).slice(0, -1);
  const [names, ...rows] = lines.map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

/** Times each step of the main job once, on a table in a Blob. `offer` gives a URL from which code can be imported. */
export async function timeSteps(file, offer) {
  const [fitting, shipping] = [{}, {}];
  async function step(row, name, work, budget = 0) {
    const { seconds, result } = await measure(work, budget);
    row[name] = duration(seconds);
    return result;
  }
  await step(fitting, "one pass", () => onePass(file));
  const data = await step(fitting, "read", () => readTable(file));
  const result = await step(fitting, "tune", () => tune({ data, target: "label" }));
  fitting.trials = result.trials;
  fitting["test / logistic"] = `${result.test.score.toFixed(3)} / ${result.baselines.logistic.toFixed(3)}`;
  await step(fitting, "report", () => result.report());

  const saved = await step(shipping, "save", () => JSON.stringify(result.model));
  shipping.file = `${(saved.length / 1e6).toFixed(1)} MB`;
  const model = await step(shipping, "load", () => loadModel(JSON.parse(saved)));
  await step(shipping, "predict all", () => model.predict(data));
  await step(shipping, "to ONNX", () => exportOnnx(model));
  const url = offer((await step(shipping, "to JS", () => exportJavaScript(model))).code);
  const exported = await step(shipping, "import it", () => import(url));
  const rows = await firstRows(file);
  await step(shipping, "its first row", () => exported.predict(rows.slice(0, 1)));
  await step(shipping, "its 1,000 rows", () => exported.predict(rows), 0.1);
  return { fitting, shipping, saved };
}

import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Matrix } from "darwinfit";
import { runPeer } from "./peer.js";

const dataFolder = resolve(process.env.DARWINFIT_DATA ?? "../shared/data/bench");

/** The public tables, by name: their path, their target and the id columns that a Python user would drop. */
export const tables = Object.fromEntries(
  [
    ["telco-churn", "Churn", "customerID"],
    ["adult", "income >50K"],
    ["magic-telescope", "Class"],
    ["credit-g", "class"],
    ["phoneme", "Class"],
    ["letter", "class"],
    ["segment", "class"],
    ["mammography", "class"],
    ["mfeat-factors", "class"],
    ["hr-attrition", "Attrition", "EmployeeNumber"],
    ["sick", "Class"],
  ].map(([name, target, ...drop]) => [name, { path: join(dataFolder, `${name}.csv`), target, drop }]),
);

/** A one-hot, median-filled 75/25 split. A peer reads the same numbers with `load(folder)`. */
export function encodedSplit(name, { seed = 0, scaled = false } = {}) {
  const folder = join(tmpdir(), "darwinfit-bench", `${name}-${seed}-${scaled ? "scaled" : "raw"}`);
  if (!existsSync(join(folder, "shape.json")))
    runPeer("datasets", "encode", { ...tables[name], seed, scaled, folder });
  const { columns } = JSON.parse(readFileSync(join(folder, "shape.json"), "utf8"));
  const read = (part) => new Float64Array(new Uint8Array(readFileSync(join(folder, `${part}.f64`))).buffer);
  const matrix = (values) => new Matrix(values, values.length / columns, columns);
  return {
    folder,
    XTrain: matrix(read("X_train")),
    yTrain: Array.from(read("y_train")),
    XTest: matrix(read("X_test")),
    yTest: Array.from(read("y_test")),
  };
}

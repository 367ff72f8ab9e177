import { cellReader } from "../../predict/cell-reader.js";
import { type CategoryInput, type Input, unknownLevel } from "../../predict/inputs.js";
import type { Graph, Value } from "./graph.js";
import type { Port } from "./protobuf.js";

const descriptions = {
  number: "A number. NaN is a missing value.",
  clock: "A time of day or a duration, in seconds. NaN is a missing value.",
  date: "Seconds since 1970-01-01 UTC. NaN is a missing value.",
  category: 'A category, spelled as in training. "" is a missing value.',
};

/** ONNX can only match text exactly, so the usual ways to write a missing value are listed. */
const missingSpellings = [
  "",
  " ",
  "?",
  "NA",
  "N/A",
  "n/a",
  "#N/A",
  "<NA>",
  "NaN",
  "nan",
  "null",
  "NULL",
  "\\N",
];

/** A category's code is an integer until this one is turned into NaN. */
const missingCode = -2;

export function inputPorts(inputs: number | readonly Input[]): Port[] {
  if (typeof inputs === "number") {
    return [
      { name: "X", type: "double", shape: ["rows", inputs], description: "One row of numbers for each row." },
    ];
  }
  return inputs.map((input) => ({
    name: input.name,
    type: input.kind === "category" ? "string" : "double",
    shape: ["rows", 1],
    description: descriptions[input.kind === "number" && input.clock ? "clock" : input.kind],
  }));
}

function addCategory(graph: Graph, input: CategoryInput): Value {
  const keys = [...new Set([...input.levels, ...missingSpellings])];
  const codes = keys.map(cellReader(input)).map((code) => (Number.isNaN(code) ? missingCode : code));
  const attributes = {
    keys_strings: { strings: keys },
    values_int64s: { ints: codes },
    default_int64: unknownLevel,
  };
  const code = graph.cast(graph.apply("ai.onnx.ml.LabelEncoder", [input.name], attributes), "double");
  return graph.apply("Where", [graph.combine("Equal", code, missingCode), graph.numbers(Number.NaN), code]);
}

/** All inputs as one matrix of numbers, as `predict` reads them. */
export function addInputs(graph: Graph, inputs: number | readonly Input[]): Value {
  if (typeof inputs === "number") return "X";
  const all = graph.sideBySide(
    inputs.map((input) => (input.kind === "category" ? addCategory(graph, input) : input.name)),
  );
  // Adding x - x turns an infinite cell into a missing one, and changes no other.
  return graph.apply("Add", [all, graph.apply("Sub", [all, all])]);
}

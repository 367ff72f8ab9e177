// Steps of one kind share their nodes, so the graph's size does not grow with the number of columns.
import { type Encoder, type EncoderStep, stepWidth } from "../../predict/encoder.js";
import type { Graph, Value } from "./graph.js";

type Step<Kind> = Extract<EncoderStep, { kind: Kind }>;

/** Makes the features of all steps of a kind. `values` has the step's input in each feature's column. */
type AddSteps<Kind> = (graph: Graph, steps: Step<Kind>[], values: Value) => Value;

/** So far beyond its limit a value is at the limit, and its square might overflow. */
const saturation = 1e9;

const addNumbers: AddSteps<"number"> = (graph, steps, values) => {
  const centred = graph.combine(
    "Sub",
    values,
    steps.map(({ center }) => center),
  );
  let features = graph.combine(
    "Div",
    centred,
    steps.map(({ scale }) => scale),
  );
  const limits = steps.map(({ limit = Infinity }) => limit);
  if (limits.some(Number.isFinite)) {
    const below = graph.combine(
      "Min",
      features,
      limits.map((limit) => saturation * limit),
    );
    const held = graph.combine(
      "Max",
      below,
      limits.map((limit) => -saturation * limit),
    );
    features = graph.softClip(held, graph.combine("Div", held, limits));
  }
  const fills = graph.numbers(steps.map(({ fill = Number.NaN }) => fill));
  return graph.apply("Where", [graph.isPresent(values), features, fills]);
};

const addMissing: AddSteps<"missing"> = (graph, _steps, values) =>
  graph.cast(graph.apply("Not", [graph.isPresent(values)]), "double");

const addOneHot: AddSteps<"oneHot"> = (graph, steps, values) => {
  const levels = steps.flatMap(({ count }) => Array.from({ length: count }, (_, level) => level));
  return graph.cast(graph.combine("Equal", values, levels), "double");
};

/** All tables lie end to end, each followed by its fill. */
const addLookups = (graph: Graph, steps: Step<"lookup" | "cycle">[], positions: Value): Value => {
  const lengths = steps.map(({ values }) => values.length);
  const table = steps.flatMap(({ values, fill = Number.NaN }) => [...values, fill]);
  const starts = [0];
  for (const length of lengths.slice(0, -1)) starts.push(starts[starts.length - 1] + length + 1);
  const isKnown = graph.apply("And", [
    graph.combine("Greater", positions, -1),
    graph.combine("Less", positions, lengths),
  ]);
  const within = graph.apply("Where", [isKnown, positions, graph.numbers(lengths)]);
  return graph.apply("Gather", [
    graph.numbers(table),
    graph.cast(graph.combine("Add", within, starts), "int64"),
  ]);
};

const addCycles: AddSteps<"cycle"> = (graph, steps, values) => {
  const lengths = steps.map((step) => step.values.length);
  const ticks = graph.apply("Floor", [
    graph.combine(
      "Div",
      values,
      steps.map(({ unit }) => unit),
    ),
  ]);
  const turns = graph.apply("Floor", [graph.combine("Div", ticks, lengths)]);
  return addLookups(graph, steps, graph.apply("Sub", [ticks, graph.combine("Mul", turns, lengths)]));
};

const adders: { [Kind in EncoderStep["kind"]]: AddSteps<Kind> } = {
  number: addNumbers,
  missing: addMissing,
  oneHot: addOneHot,
  lookup: addLookups,
  cycle: addCycles,
};

export function addEncoder(graph: Graph, encoder: Encoder, inputs: Value): Value {
  const features = encoder.flatMap((step) => new Array<EncoderStep>(stepWidth(step)).fill(step));
  const order = new Int32Array(features.length);
  let made = 0;
  const blocks = [...new Set(features.map(({ kind }) => kind))].map((kind) => {
    const sources: number[] = [];
    for (const [feature, step] of features.entries()) {
      if (step.kind !== kind) continue;
      order[feature] = made++;
      sources.push(step.input);
    }
    const add = adders[kind] as AddSteps<EncoderStep["kind"]>;
    return add(
      graph,
      encoder.filter((step) => step.kind === kind),
      graph.columns(inputs, sources),
    );
  });
  return graph.columns(graph.sideBySide(blocks), order);
}

import type { Label } from "../../core/labels.js";
import { version } from "../../core/version.js";
import type { Body } from "../../predict/bodies/index.js";
import type { ModelData } from "../../predict/model-file.js";
import { addEncoder } from "./encoder.js";
import { Graph, type Value } from "./graph.js";
import { addInputs, inputPorts } from "./inputs.js";
import { addNetwork } from "./network.js";
import { elementTypeOf, encodeModel, type Port, type Tensor } from "./protobuf.js";
import { addSvm } from "./svm.js";
import { addBoosted, addTrees } from "./trees.js";

type AddBody<Of> = (graph: Graph, body: Of, features: Value, classCount: number) => Value;

const bodyAdders: { [Of in Body as Of["kind"]]: AddBody<Of> } = {
  trees: addTrees,
  boosted: addBoosted,
  network: addNetwork,
  svm: addSvm,
};

function addSharpened(graph: Graph, terms: readonly Value[], sharpness = 1): Value {
  const total = graph.normalizeRows(terms.reduce((sum, term) => graph.apply("Add", [sum, term])));
  return sharpness === 1 ? total : graph.normalizeRows(graph.combine("Pow", total, sharpness));
}

function addBlend(graph: Graph, model: ModelData): Value {
  const inputs = addInputs(graph, model.inputs);
  const encoded = model.encoders.map((encoder) => addEncoder(graph, encoder, inputs));
  const members = model.members.map(({ parts, weight, sharpness }) => {
    const bag = parts.map(({ encoder, body }) => {
      const add = bodyAdders[body.kind] as AddBody<Body>;
      return add(graph, body, encoder === undefined ? inputs : encoded[encoder], model.classes.length);
    });
    return graph.combine("Mul", addSharpened(graph, bag, sharpness), weight);
  });
  return addSharpened(graph, members, model.sharpness);
}

/** The position of each row's class, by the rules of `decide`. */
function addDecision(
  graph: Graph,
  { classes, positive = 1, threshold, costs }: ModelData,
  probabilities: Value,
): Value {
  if (threshold !== undefined) {
    const isPositive = graph.combine(
      "GreaterOrEqual",
      graph.columns(probabilities, [positive], []),
      threshold,
    );
    return graph.cast(positive === 1 ? isPositive : graph.apply("Not", [isPositive]), "int64");
  }
  const gains = costs
    ? graph.multiply(
        probabilities,
        costs.flat().map((cost) => -cost),
        classes.length,
      )
    : probabilities;
  return graph.apply("ArgMax", [gains], { axis: 1, keepdims: 0 });
}

/** Labels keep their type where they share one. */
function labelValues(classes: readonly Label[]): Tensor["values"] {
  if (classes.every(Number.isSafeInteger)) return BigInt64Array.from(classes, BigInt);
  if (classes.every((label) => typeof label === "number")) return Float64Array.from(classes);
  if (classes.every((label) => typeof label === "boolean")) return Uint8Array.from(classes, Number);
  return classes.map(String);
}

export function writeOnnx(model: ModelData): Uint8Array {
  const inputs = inputPorts(model.inputs);
  const graph = new Graph(inputs.map(({ name }) => name));
  const probabilities = addBlend(graph, model);
  const labels = labelValues(model.classes);
  const outputs: Port[] = [
    {
      name: graph.apply(
        "Gather",
        [graph.constant(labels), addDecision(graph, model, probabilities)],
        {},
        "prediction",
      ),
      type: elementTypeOf({ values: labels }),
      shape: ["rows"],
      description: "The predicted class.",
    },
    {
      name: graph.apply("Identity", [probabilities], {}, "probabilities"),
      type: "double",
      shape: ["rows", model.classes.length],
      description: 'One column for each class, in the order of the metadata\'s "classes".',
    },
  ];
  const { nodes, constants } = graph;
  const metadata = { classes: JSON.stringify(model.classes) };
  return encodeModel({ producerVersion: version, inputs, outputs, constants, nodes, metadata });
}

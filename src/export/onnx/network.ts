import type { NetworkBody } from "../../predict/bodies/network.js";
import type { Activation } from "../../predict/dense.js";
import type { Scaling } from "../../predict/scaling.js";
import type { Graph, Value } from "./graph.js";

const operators: Record<Activation, string> = {
  relu: "Relu",
  tanh: "Tanh",
  logistic: "Sigmoid",
  identity: "Identity",
};

function addScaling(graph: Graph, { columns, centers, factors, squeezes }: Scaling, features: Value): Value {
  const scaled = graph.combine(
    "Mul",
    graph.combine("Sub", graph.columns(features, columns), centers),
    factors,
  );
  return squeezes.some(Boolean) ? graph.softClip(scaled, graph.combine("Mul", scaled, squeezes)) : scaled;
}

export function addNetwork(graph: Graph, body: NetworkBody, features: Value): Value {
  let values = body.scaling ? addScaling(graph, body.scaling, features) : features;
  for (const [depth, { weights, biases }] of body.layers.entries()) {
    if (depth > 0) values = graph.apply(operators[body.activation], [values]);
    values = graph.combine("Add", graph.multiply(values, weights, biases.length), biases);
  }
  return graph.toProbabilities(values, body.layers[body.layers.length - 1].biases.length);
}

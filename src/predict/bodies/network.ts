import * as v from "valibot";
import type { Matrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import type { DenseLayer, DenseProduct } from "../dense.js";
import { outputCount, toProbabilities } from "../link.js";
import { packed } from "../packed.js";
import { applyScaling, checkScaling, type Scaling, scalingSchema } from "../scaling.js";
import type { BodyKind } from "./kind.js";

export const activations = {
  relu: (value: number) => Math.max(value, 0),
  tanh: Math.tanh,
  logistic: (value: number) => 1 / (1 + Math.exp(-value)),
  identity: (value: number) => value,
};

export type Activation = keyof typeof activations;

/** Dense layers with one activation between them. Logistic regression is a network of one layer. */
export interface NetworkBody {
  readonly kind: "network";
  readonly activation: Activation;
  /** Without it, the first layer takes the features as they are. */
  readonly scaling?: Scaling;
  readonly layers: readonly DenseLayer[];
}

export const networkSchema = v.object({
  kind: v.literal("network"),
  activation: v.picklist(Object.keys(activations) as Activation[]),
  scaling: v.optional(scalingSchema),
  layers: v.array(v.object({ weights: packed(Float32Array), biases: packed(Float32Array) })),
});

/** The last layer's values, before any output function. */
export function networkScores(
  { activation, scaling, layers }: NetworkBody,
  features: Matrix,
  product: DenseProduct,
): Matrix {
  const activate = activations[activation];
  let values = product(scaling ? applyScaling(scaling, features) : features, layers[0]);
  for (const layer of layers.slice(1)) {
    const { data } = values;
    for (let at = 0; at < data.length; at++) data[at] = activate(data[at]);
    values = product(values, layer);
  }
  return values;
}

export const network: BodyKind<NetworkBody> = {
  acceptsMissing: false,
  check({ scaling, layers }, { features, classCount }) {
    let width = scaling ? checkScaling(scaling, features) : features;
    for (const { weights, biases } of layers) {
      ensure(
        biases.length > 0 && weights.length === width * biases.length,
        "a network's layers do not fit together",
      );
      ensureFinite(weights, "the weights");
      ensureFinite(biases, "the biases");
      width = biases.length;
    }
    ensure(
      layers.length > 0 && (width === outputCount(classCount) || width === classCount),
      "a network's outputs do not fit the classes",
    );
  },
  predict: (body, features, _classCount, product) => toProbabilities(networkScores(body, features, product)),
};

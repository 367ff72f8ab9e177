import * as v from "valibot";
import type { Matrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import type { DenseLayer, DenseProduct } from "../dense.js";
import { outputCount, toProbabilities } from "../link.js";
import { packed } from "../packed.js";
import { applyScaling, checkScaling, type Scaling, scalingSchema } from "../scaling.js";
import type { BodyKind } from "./kind.js";

/** Each works in place and has its own loop: a call for each value would cost more than the function does. */
export const activations = {
  relu(values: Float64Array) {
    // Math.max branches, and half of all values go each way.
    for (let at = 0, { length } = values; at < length; at++) {
      const value = values[at];
      values[at] = (value + Math.abs(value)) * 0.5;
    }
  },
  tanh(values: Float64Array) {
    for (let at = 0; at < values.length; at++) values[at] = 1 - 2 / (1 + Math.exp(2 * values[at]));
  },
  logistic(values: Float64Array) {
    for (let at = 0; at < values.length; at++) values[at] = 1 / (1 + Math.exp(-values[at]));
  },
  identity(_values: Float64Array) {},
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
  let values = product(scaling ? applyScaling(scaling, features) : features, layers[0]);
  for (const layer of layers.slice(1)) {
    activations[activation](values.data);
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

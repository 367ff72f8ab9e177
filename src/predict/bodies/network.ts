import * as v from "valibot";
import type { Matrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import { type Activation, activations, type DenseLayer, type DenseProduct } from "../dense.js";
import { outputCount, toProbabilities } from "../link.js";
import { packed } from "../packed.js";
import { applyScaling, checkScaling, type Scaling, scalingSchema } from "../scaling.js";
import { oneOf } from "../schemas.js";
import type { BodyKind } from "./kind.js";

/** Dense layers with one activation between them. Logistic regression is a network of one layer. */
export interface NetworkBody {
  readonly kind: "network";
  readonly activation: Activation;
  /** Without it, the first layer takes the features as they are. */
  readonly scaling?: Scaling;
  readonly layers: readonly DenseLayer[];
}

export const networkFields = {
  activation: oneOf(...activations),
  scaling: v.optional(scalingSchema),
  layers: v.array(v.object({ weights: packed(Float32Array), biases: packed(Float32Array) })),
};

/** The last layer's values, before any output function. */
export function networkScores(body: NetworkBody, features: Matrix, product: DenseProduct): Matrix {
  return product(body.scaling ? applyScaling(body.scaling, features) : features, body);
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

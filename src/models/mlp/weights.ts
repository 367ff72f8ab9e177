import { InputError } from "../../core/errors.js";
import { Matrix, toRows } from "../../core/matrix.js";
import { randomStream } from "../../core/random.js";
import type { DenseLayer } from "../../predict/dense.js";
import type { MlpOptions, MlpWeights } from "./options.js";

/** Glorot's uniform draw, which keeps the spread of values and slopes alike from layer to layer. */
export function randomLayers(sizes: readonly number[], { activation, seed }: MlpOptions): DenseLayer[] {
  const random = randomStream(seed, "weights");
  return sizes.slice(1).map((units, layer) => {
    const bound = Math.sqrt((activation === "logistic" ? 2 : 6) / (sizes[layer] + units));
    const draw = (count: number) => {
      const values = new Float32Array(count);
      for (let at = 0; at < count; at++) values[at] = (2 * random.uniform() - 1) * bound;
      return values;
    };
    return { weights: draw(sizes[layer] * units), biases: draw(units) };
  });
}

export function toLayers({ coefs, intercepts }: MlpWeights, sizes: readonly number[]): DenseLayer[] {
  const fits = (units: number, layer: number) =>
    intercepts[layer].length === units &&
    coefs[layer].length === sizes[layer] &&
    coefs[layer].every((row) => row.length === units);
  if (
    coefs.length !== sizes.length - 1 ||
    intercepts.length !== coefs.length ||
    !sizes.slice(1).every(fits)
  ) {
    throw new InputError(
      `mlp: initialWeights must fit layers of ${sizes.join(", ")} (inputs, hidden units, outputs). ` +
        "Take them from a model with the same columns, classes and hiddenLayerSizes.",
    );
  }
  return coefs.map((rows, layer) => ({
    weights: Float32Array.from(rows.flat()),
    biases: Float32Array.from(intercepts[layer]),
  }));
}

export function toWeights(layers: readonly DenseLayer[]): MlpWeights {
  return {
    coefs: layers.map(({ weights, biases }) =>
      toRows(new Matrix(new Float64Array(weights), weights.length / biases.length, biases.length)),
    ),
    intercepts: layers.map(({ biases }) => Array.from(biases)),
  };
}

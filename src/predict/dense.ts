import type { Matrix } from "../core/matrix.js";

/** Kernels know an activation by its position here. */
export const activations = ["relu", "tanh", "logistic", "identity"] as const;
export type Activation = (typeof activations)[number];

/** `weights` holds one row of `biases.length` values for each input. */
export interface DenseLayer<Values = Float32Array> {
  readonly weights: Values;
  readonly biases: Values;
}

/** Dense layers with one function between them. "decay" is the radial kernel's e^-|x|. */
export interface DenseStack {
  readonly activation: Activation | "decay";
  readonly layers: readonly DenseLayer<Float32Array | Float64Array>[];
}

/**
 * The last layer's values for each row: the one step of inference that a caller may replace with a faster one.
 * A row's values do not depend on the rows around it.
 */
export type DenseProduct = (inputs: Matrix, stack: DenseStack) => Matrix;

/** A product works on up to this many units at once. It reads on past a row's end, and ignores what it finds there. */
export const unitsAtOnce = 12;

/** The room that a stack needs, with what a product reads past the end. */
export const valueCount = ({ layers }: DenseStack): number =>
  layers.reduce((total, { weights, biases }) => total + weights.length + biases.length, unitsAtOnce);

/**
 * Gives the function that finds a stack's place among `room` doubles, of which `view` gives some. Its layers lie end
 * to end: the weights, then the biases as one more row. They stay from call to call, until a full shelf is cleared.
 */
export function createShelf(view: (place: number, count: number) => Float64Array) {
  let places = new WeakMap<DenseStack, number>();
  let end = 0;
  return (stack: DenseStack, room: number): number => {
    if (!places.has(stack)) {
      if (end + valueCount(stack) > room) [places, end] = [new WeakMap(), 0];
      places.set(stack, end);
      for (const values of stack.layers.flatMap(({ weights, biases }) => [weights, biases])) {
        view(end, values.length).set(values);
        end += values.length;
      }
      // Vectors load quickest from even places.
      end += end % 2;
    }
    return places.get(stack) as number;
  };
}

export const outputWidth = ({ layers }: DenseStack): number => layers[layers.length - 1].biases.length;

/** The most values that a row has on its way through. */
export const widestLayer = ({ columns }: Matrix, { layers }: DenseStack): number =>
  layers.reduce((widest, { biases }) => Math.max(widest, biases.length), columns);

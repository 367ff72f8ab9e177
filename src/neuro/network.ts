import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { checkFinite, type MatrixLike, toMatrix, toRows } from "../core/matrix.js";
import { type NetworkBody, networkScores } from "../predict/bodies/network.js";
import type { DenseLayer, DenseProduct } from "../predict/dense.js";
import { createModel, type Model } from "../predict/model.js";
import { type ModelData, readModelFile } from "../predict/model-file.js";

/** A model that also gives its last layer's values as they are, for a task that is not a choice among classes. */
export interface Network<Class extends Label = Label> extends Model<Class> {
  /** The outputs for one row of inputs. */
  run(inputs: ArrayLike<number>): number[];
  /** The outputs for each of many rows, which is quicker than running them one by one. */
  runAll(rows: MatrixLike): number[][];
}

/** The weights and biases of a network whose layers, from inputs to outputs, have these sizes. */
export function parameterCount(sizes: readonly number[]): number {
  return sizes.slice(1).reduce((total, units, layer) => total + (sizes[layer] + 1) * units, 0);
}

/** Cuts one vector into layers of these sizes, from inputs to outputs. */
export function cutIntoLayers(values: ArrayLike<number>, sizes: readonly number[]): DenseLayer[] {
  const narrowed = new Float32Array(values);
  let end = 0;
  const next = (count: number) => {
    end += count;
    return narrowed.subarray(end - count, end);
  };
  return sizes.slice(1).map((units, layer) => ({ weights: next(sizes[layer] * units), biases: next(units) }));
}

export function joinLayers(layers: readonly DenseLayer[]): number[] {
  return layers.flatMap(({ weights, biases }) => [...weights, ...biases]);
}

/** The body of a model that is one network over plain numbers. */
export function soleNetwork({ members, inputs }: ModelData): NetworkBody & { readonly inputs: number } {
  const [{ body, encoder }, ...others] = members.flatMap(({ parts }) => parts);
  if (body.kind === "network" && encoder === undefined && others.length === 0 && typeof inputs === "number") {
    return { ...body, inputs };
  }
  throw new InputError("This model is not a single network over rows of numbers. Read it with loadModel.");
}

export function createNetwork<Class extends Label, Details extends object>(
  data: ModelData<Class>,
  product: DenseProduct,
  details?: Details,
): Network<Class> & Readonly<Details> {
  const body = soleNetwork(data);
  const scores = (rows: MatrixLike) => {
    const inputs = toMatrix(rows, body.inputs);
    checkFinite(inputs, false);
    return networkScores(body, inputs, product);
  };
  const runAll = (rows: MatrixLike) => toRows(scores(rows));
  const run = (inputs: ArrayLike<number>) => runAll([inputs])[0];
  return createModel(data, product, { ...(details as Details), run, runAll });
}

export function readNetwork(file: unknown, product: DenseProduct): Network {
  return createNetwork(readModelFile(file), product);
}

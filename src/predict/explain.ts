import { sum } from "../core/arrays.js";
import { decide } from "../core/decide.js";
import type { Label } from "../core/labels.js";
import { Matrix, zeroMatrix } from "../core/matrix.js";
import { predictProbabilities } from "./blend.js";
import type { DenseProduct } from "./dense.js";
import type { CategoryInput, Input } from "./inputs.js";
import { type ModelData, namedInputs } from "./model-file.js";

export interface Reason {
  readonly column: string;
  /** How much likelier the predicted class is with this cell than with a typical one. Below 0, it spoke against. */
  readonly effect: number;
}

export interface Explanation<Class extends Label = Label> {
  readonly prediction: Class;
  /** The probability of the predicted class. */
  readonly probability: number;
  /** The columns that moved the prediction, the largest effect in either direction first. */
  readonly reasons: Reason[];
}

const mostLevels = 8;
const variantsPerCall = 1024;

/** Every level with its rows or, of many levels, a few that are evenly spaced over the training rows. */
function typicalLevels({ counts }: CategoryInput): (readonly [number, number])[] {
  if (counts.length <= mostLevels) return [...counts.entries()];
  const spacing = sum(counts) / mostLevels;
  let passed = spacing / 2;
  return counts.flatMap((count, level) => {
    const draws = Math.floor((passed + count) / spacing) - Math.floor(passed / spacing);
    passed += count;
    return draws > 0 ? [[level, draws] as const] : [];
  });
}

/** A few values that stand for an input's training rows, each with its share of them. */
function typicalValues(input: Input): [number, number][] {
  const weighted =
    input.kind === "category" ? typicalLevels(input) : input.quantiles.map((value) => [value, 1]);
  const total = sum(weighted.map(([, weight]) => weight));
  const missing = input.missing > 0.05 ? input.missing : 0;
  const shares = new Map<number, number>(missing > 0 ? [[Number.NaN, missing]] : []);
  for (const [value, weight] of weighted)
    shares.set(value, (shares.get(value) ?? 0) + ((1 - missing) * weight) / total);
  return [...shares];
}

/**
 * Each cell's effect: the probability of its row's `chosen` class, less the mean of that probability when the cell
 * takes typical values instead. It needs only predictions, about four a cell, so it serves any family and blend.
 */
function cellEffects(
  inputs: readonly Input[],
  { data, rows, columns }: Matrix,
  chosen: Int32Array,
  { data: probabilities, columns: classCount }: Matrix,
  predict: (variants: Matrix) => Matrix,
): Matrix {
  const effects = zeroMatrix(rows, columns);
  const typical = inputs.map(typicalValues);
  const variants = new Float64Array(variantsPerCall * columns);
  const waiting: { row: number; input: number; share: number }[] = [];
  const settle = () => {
    const changed = predict(
      new Matrix(variants.subarray(0, waiting.length * columns), waiting.length, columns),
    ).data;
    for (const [variant, { row, input, share }] of waiting.splice(0).entries()) {
      const drop =
        probabilities[row * classCount + chosen[row]] - changed[variant * classCount + chosen[row]];
      effects.data[row * columns + input] += share * drop;
    }
  };
  for (let row = 0; row < rows; row++) {
    const cells = data.subarray(row * columns, (row + 1) * columns);
    for (let input = 0; input < columns; input++) {
      for (const [value, share] of typical[input]) {
        if (Object.is(value, cells[input])) continue;
        variants.set(cells, waiting.length * columns);
        variants[waiting.length * columns + input] = value;
        if (waiting.push({ row, input, share }) === variantsPerCall) settle();
      }
    }
  }
  settle();
  return effects;
}

/** Explains rows that are already a model's inputs. */
export function explain<Class extends Label>(
  model: ModelData<Class>,
  matrix: Matrix,
  product: DenseProduct,
): Explanation<Class>[] {
  const inputs = namedInputs(model);
  const predict = (rows: Matrix) => predictProbabilities(model, rows, product);
  const probabilities = predict(matrix);
  const chosen = decide(probabilities, model);
  const effects = cellEffects(inputs, matrix, chosen, probabilities, predict);
  return Array.from(chosen, (label, row) => ({
    prediction: model.classes[label],
    probability: probabilities.data[row * probabilities.columns + label],
    reasons: inputs
      .map(({ name }, input) => ({ column: name, effect: effects.data[row * inputs.length + input] }))
      .filter(({ effect }) => Math.abs(effect) > 1e-12)
      .sort((first, second) => Math.abs(second.effect) - Math.abs(first.effect)),
  }));
}

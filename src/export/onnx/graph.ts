import { type ElementType, elementTypes, type Node, type Tensor } from "./protobuf.js";

/** The name of a tensor in the graph. Unless a function says otherwise, it holds doubles, a row for each input row. */
export type Value = string;

/** Collects nodes and constants under names that never clash with the user's columns. */
export class Graph {
  readonly nodes: Node[] = [];
  readonly constants = new Map<Value, Tensor>();
  readonly #taken: Set<string>;

  constructor(inputNames: readonly string[]) {
    this.#taken = new Set(inputNames);
  }

  #claim(wanted: string): Value {
    let name = wanted;
    while (this.#taken.has(name)) name += "_";
    this.#taken.add(name);
    return name;
  }

  /** Adds a node and returns its output. */
  apply(
    operator: string,
    inputs: readonly Value[],
    attributes: Node["attributes"] = {},
    name?: string,
  ): Value {
    const output = this.#claim(name ?? `${operator}_${this.nodes.length}`);
    this.nodes.push({ operator, inputs, output, attributes });
    return output;
  }

  constant(values: Tensor["values"], shape: readonly number[] = [values.length]): Value {
    const name = this.#claim(`constant_${this.constants.size}`);
    this.constants.set(name, { values, shape });
    return name;
  }

  /** A constant of doubles. Single-precision weights are stored as they are, at half the size. */
  numbers(values: number | ArrayLike<number>, shape?: readonly number[]): Value {
    if (typeof values === "number") return this.constant(Float64Array.of(values), []);
    if (values instanceof Float32Array) return this.cast(this.constant(values, shape), "double");
    return this.constant(Float64Array.from(values), shape);
  }

  /** An elementwise operator whose second operand is one number, or one for each column. */
  combine(operator: string, value: Value, operand: number | ArrayLike<number>): Value {
    return this.apply(operator, [value, this.numbers(operand)]);
  }

  cast(value: Value, type: ElementType): Value {
    return this.apply("Cast", [value], { to: elementTypes[type] });
  }

  /** The columns at `positions`, which take the place of the second axis in the given shape. */
  columns(value: Value, positions: ArrayLike<number>, shape?: readonly number[]): Value {
    return this.apply("Gather", [value, this.constant(Int32Array.from(positions), shape)], { axis: 1 });
  }

  sideBySide(values: readonly Value[]): Value {
    return values.length === 1 ? values[0] : this.apply("Concat", values, { axis: 1 });
  }

  sumLastAxis(value: Value, keepAxis: boolean): Value {
    return this.apply("ReduceSum", [value, this.constant(BigInt64Array.of(-1n))], { keepdims: +keepAxis });
  }

  /** value x weights, for weights stored as a row of `width` for each column of `value`. */
  multiply(value: Value, weights: ArrayLike<number>, width: number): Value {
    return this.apply("MatMul", [value, this.numbers(weights, [weights.length / width, width])]);
  }

  /** True where a value is not NaN. Older runtimes have no IsNaN for doubles. */
  isPresent(value: Value): Value {
    return this.apply("Equal", [value, value]);
  }

  /** value / sqrt(1 + squeezed²) */
  softClip(value: Value, squeezed: Value): Value {
    const square = this.apply("Mul", [squeezed, squeezed]);
    return this.apply("Div", [value, this.apply("Sqrt", [this.combine("Add", square, 1)])]);
  }

  normalizeRows(value: Value): Value {
    return this.apply("Div", [value, this.sumLastAxis(value, true)]);
  }

  /** Softmax. A lone score is that of the second class against 0; unlike Sigmoid, this keeps tiny tails. */
  toProbabilities(scores: Value, width: number): Value {
    return this.apply("Softmax", [width === 1 ? this.combine("Mul", scores, [0, 1]) : scores], { axis: 1 });
  }
}

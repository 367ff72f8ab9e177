import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import type { DenseLayer } from "../../predict/dense.js";
import { type Activation, activations } from "../../predict/dense.js";
import { toProbabilities } from "../../predict/link.js";
import { type DenseWorkspace, lineBytes, paddedWidth, passWork, roundingBytes, tileRows } from "./layout.js";
import type { Tiles } from "./rows.js";

/** A network being trained, in a workspace. Its vectors are addresses of `bytes` bytes, laid out as the parameters. */
export class Network {
  readonly workspace: DenseWorkspace;
  /** The layers' sizes, from inputs to outputs. */
  readonly sizes: readonly number[];
  readonly bytes: number;
  /** The work of taking one row forward and back. */
  readonly rowWork: number;
  readonly parameters: number;
  /** The strength of each parameter's L2 penalty. */
  readonly penalties: number;
  readonly gradient: number;
  /** The gradient of the batch so far, as a sum over its rows. */
  readonly sums: number;
  /** Where the kernels find its description. */
  readonly address: number;
  /** The fields of Network in kernels/assembly/dense/layout.ts, then those of its layers. */
  readonly #description: Uint32Array;
  readonly #offsets: number[] = [];
  readonly #outputs: number;

  constructor(workspace: DenseWorkspace, sizes: readonly number[], activation: Activation) {
    this.workspace = workspace;
    this.sizes = sizes;
    this.rowWork = passWork(sizes);
    const fields = [sizes.length - 1, activations.indexOf(activation), 0];
    let bytes = 0;
    let values = 0;
    for (const [layer, units] of sizes.slice(1).entries()) {
      values = workspace.allocate(paddedWidth(units) * lineBytes);
      workspace.view(Float32Array, values + units * lineBytes, tileRows).fill(1);
      fields.push(sizes[layer], units, bytes, values, workspace.allocate(paddedWidth(units) * lineBytes));
      this.#offsets.push(bytes);
      bytes += units * paddedWidth(sizes[layer]) * 4;
    }
    this.bytes = bytes;
    this.#outputs = values;
    this.#description = Uint32Array.from(fields);
    this.address = workspace.copy(this.#description);
    this.parameters = this.newVector();
    this.penalties = this.newVector();
    this.gradient = this.newVector();
    this.sums = this.newVector();
  }

  newVector(): number {
    // The product writes whole blocks, so it may run one vector past the end.
    return this.workspace.allocate(this.bytes + 16);
  }

  copyVector(target: number, source: number): void {
    this.workspace
      .view(Uint8Array, target, this.bytes)
      .set(this.workspace.view(Uint8Array, source, this.bytes));
  }

  /** The part of a vector that belongs to one layer: for each unit, a padded run of its weights and its bias. */
  layerView(vector: number, layer: number): Float32Array {
    const length = this.sizes[layer + 1] * paddedWidth(this.sizes[layer]);
    return this.workspace.view(Float32Array, vector + this.#offsets[layer], length);
  }

  /** Sets a vector's value for each weight of a layer, by the input that the weight multiplies. Biases are left. */
  fillWeights(vector: number, layer: number, valueFor: (input: number) => number): void {
    const values = this.layerView(vector, layer);
    const inputs = this.sizes[layer];
    const width = paddedWidth(inputs);
    for (let input = 0; input < inputs; input++) values[input] = valueFor(input);
    for (let start = width; start < values.length; start += width) values.copyWithin(start, 0, inputs);
  }

  writeLayers(layers: readonly DenseLayer[]): void {
    for (const [layer, { weights, biases }] of layers.entries()) {
      const parameters = this.layerView(this.parameters, layer);
      const [inputs, units] = this.sizes.slice(layer);
      for (let unit = 0, start = 0; unit < units; unit++, start += paddedWidth(inputs)) {
        for (let input = 0; input < inputs; input++)
          parameters[start + input] = weights[input * units + unit];
        parameters[start + inputs] = biases[unit];
      }
    }
  }

  readLayers(): DenseLayer[] {
    return this.sizes.slice(1).map((units, layer) => {
      const parameters = this.layerView(this.parameters, layer);
      const inputs = this.sizes[layer];
      const weights = new Float32Array(inputs * units);
      const biases = new Float32Array(units);
      for (let unit = 0, start = 0; unit < units; unit++, start += paddedWidth(inputs)) {
        for (let input = 0; input < inputs; input++)
          weights[input * units + unit] = parameters[start + input];
        biases[unit] = parameters[start + inputs];
      }
      return { weights, biases };
    });
  }

  /** The address of a description with which the kernels round the operands of large products to 16 bits. */
  describeRounded(): number {
    const panels = this.workspace.reserve(roundingBytes(this.sizes));
    return this.workspace.copy(this.#description.with(2, panels));
  }

  /** Adds a tile to the batch, and returns its weighted sum of losses. Dropout keeps `kept` of the hidden values. */
  addTile(tile: number, rows: number, kept = 1, seed = 0, address = this.address): number {
    const { kernels } = this.workspace;
    kernels.forward(address, this.parameters, tile, rows, kept, seed);
    const loss = kernels.logLoss(address, tile, rows);
    kernels.backward(address, this.parameters, this.sums, tile, rows, kept, seed);
    return loss;
  }

  /** Ends a batch whose tiles have this total loss and weight. Sets `gradient`, and returns the penalised mean loss. */
  finishBatch(loss: number, weight: number): number {
    const { finishGradient } = this.workspace.kernels;
    return (
      (loss + finishGradient(this.gradient, this.sums, this.parameters, this.penalties, weight, this.bytes)) /
      weight
    );
  }

  /** The weighted mean that a kernel measures, for the given parameters. */
  measure(kernel: "logLoss" | "correctWeight", parameters: number, { tiles, weight }: Tiles): number {
    const { kernels } = this.workspace;
    let total = 0;
    for (const { address, rows } of tiles) {
      kernels.forward(this.address, parameters, address, rows, 1, 0);
      total += kernels[kernel](this.address, address, rows);
    }
    return total / weight;
  }

  probabilities({ tiles, rows }: Tiles): Matrix {
    const units = this.sizes[this.sizes.length - 1];
    const scores = zeroMatrix(rows, units);
    const outputs = this.workspace.view(Float32Array, this.#outputs, units * tileRows);
    let at = 0;
    for (const tile of tiles) {
      this.workspace.kernels.forward(this.address, this.parameters, tile.address, tile.rows, 1, 0);
      for (let row = 0; row < tile.rows; row++) {
        for (let unit = 0; unit < units; unit++) scores.data[at++] = outputs[unit * tileRows + row];
      }
    }
    return toProbabilities(scores);
  }
}

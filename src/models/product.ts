import { zeroMatrix } from "../core/matrix.js";
import { acquireWorkspace } from "../kernels/generated/inference.js";
import {
  type Activation,
  activations,
  createShelf,
  type DenseProduct,
  type DenseStack,
  outputWidth,
  unitsAtOnce,
  valueCount,
  widestLayer,
} from "../predict/dense.js";
import { exponentialTable } from "../predict/exponential.js";

/** Rows go through the layers in groups of about this many values, which stay in cache. */
const valuesPerGroup = 2 ** 12;
/** The weights that the module's first memory holds: growing a memory slows the thread's JavaScript for good. */
const leastRoom = 3 * 2 ** 20;

function createProduct(): DenseProduct {
  const workspace = acquireWorkspace();
  const { activate, applyLayer, firstFreeAddress, tableAddress } = workspace.kernels;
  const base = firstFreeAddress();
  const doubles = (address: number, count: number) => workspace.view(Float64Array, address, count);
  const placeOf = createShelf((place, count) => doubles(base + 8 * place, count));

  doubles(tableAddress(), exponentialTable.length).set(exponentialTable);
  let room = leastRoom;

  /** The address of `bytes` bytes after the shelf, which is first widened if the stack needs it. */
  function scratchFor(stack: DenseStack, bytes: number): number {
    room = Math.max(room, 8 * Math.ceil(valueCount(stack) / 8));
    const lacking = base + 8 * room + bytes - workspace.bytes;
    if (lacking > 0) workspace.reserve(lacking);
    return base + 8 * room;
  }

  return (features, stack) => {
    const { data, rows, columns } = features;
    const { layers } = stack;
    const activation = activations.indexOf(stack.activation as Activation);
    const widest = widestLayer(features, stack);
    const groupRows = Math.ceil(valuesPerGroup / widest);
    const groupBytes = 64 * Math.ceil((groupRows * widest + unitsAtOnce) / 8);
    const terms = scratchFor(stack, 4 * groupBytes);
    let inputs = terms + 2 * groupBytes;
    let outputs = inputs + groupBytes;
    const firstWeights = base + 8 * placeOf(stack, room);
    const result = zeroMatrix(rows, outputWidth(stack));
    for (let first = 0; first < rows; first += groupRows) {
      const count = Math.min(groupRows, rows - first);
      doubles(inputs, count * columns).set(data.subarray(first * columns, (first + count) * columns));
      for (let layer = 0, depth = columns, weights = firstWeights; layer < layers.length; layer++) {
        const width = layers[layer].biases.length;
        if (layer > 0) activate(activation, inputs, count * depth);
        applyLayer(outputs, inputs, weights, terms, count, depth, width);
        weights += 8 * (depth + 1) * width;
        [inputs, outputs, depth] = [outputs, inputs, width];
      }
      result.data.set(doubles(inputs, count * result.columns), first * result.columns);
    }
    return result;
  };
}

let product: DenseProduct | undefined;

/**
 * The dense product that the main entry's models predict with. It makes the plain one's operations in the same
 * order, so the two give the same values.
 */
export const denseProduct: DenseProduct = (features, stack) => {
  product ??= createProduct();
  return product(features, stack);
};

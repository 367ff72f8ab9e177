import { zeroMatrix } from "../core/matrix.js";
import { acquireWorkspace } from "../kernels/generated/dense.js";
import { type DenseProduct, plainProduct } from "../predict/dense.js";

/** Below this many multiplications, copying to the kernel's memory costs more than it saves. */
const leastWork = 1500;
const rowsPerCall = 64;

/**
 * The dense product that the main entry's models predict with. It makes the plain product's f64 operations in
 * the same order, so the two give the same values and either can serve any batch.
 */
export const denseProduct: DenseProduct = (inputs, layer) => {
  const { data, rows, columns } = inputs;
  const width = layer.biases.length;
  if (rows * columns * width < leastWork) return plainProduct(inputs, layer);
  const workspace = acquireWorkspace();
  const { affine, widen } = workspace.kernels;
  const stride = Math.ceil(width / 4) * 32;
  const narrowWeights = workspace.copy(layer.weights);
  const narrowBiases = workspace.copy(layer.biases);
  const weights = workspace.reserve((columns + 1) * stride);
  const block = workspace.reserve(rowsPerCall * columns * 8);
  const scratch = workspace.reserve(rowsPerCall * stride);
  const output = workspace.reserve(rowsPerCall * stride + 8);
  widen(weights, stride, narrowWeights, columns, width);
  widen(weights + columns * stride, stride, narrowBiases, 1, width);
  const product = zeroMatrix(rows, width);
  for (let start = 0; start < rows; start += rowsPerCall) {
    const count = Math.min(rowsPerCall, rows - start);
    workspace
      .view(Float64Array, block, count * columns)
      .set(data.subarray(start * columns, (start + count) * columns));
    affine(output, scratch, block, weights, stride, count, columns, width);
    product.data.set(workspace.view(Float64Array, output, count * width), start * width);
  }
  workspace.release();
  return product;
};

import { paddedWidth } from "../dense/layout.js";
import type { Preconditioner } from "../dense/lbfgs.js";
import type { Network } from "../dense/network.js";
import type { Tiles } from "../dense/rows.js";

/** Keeps the matrix well inside what f32 can invert, even where columns repeat. */
const ridge = 3e-3;

const sampleRows = (width: number) => Math.max(2000, 10 * width);

/** The work of finding and inverting the columns' correlations, or 0 where that costs more than the passes it saves. */
export function whiteningWork(rows: number, columns: number, passWork: number): number {
  const width = paddedWidth(columns);
  const work = width ** 2 * (0.04 * Math.min(rows, sampleRows(width)) + 0.15 * width);
  return work < 25 * rows * passWork ? work : 0;
}

/** Allows for each weight's penalty alone. */
function diagonal(network: Network, stiffness: Float32Array): Preconditioner {
  return (output, vector) => {
    const [target, source] = [output, vector].map((address) => network.layerView(address, 0));
    for (let at = 0; at < target.length; at++) target[at] = source[at] / stiffness[at];
  };
}

/** Allows for the columns' correlations too, judged from tiles spread through the rows. */
function whitening(
  network: Network,
  { tiles, rows }: Tiles,
  stiffness: Float32Array,
  curvature: number,
): Preconditioner {
  const { workspace, sizes } = network;
  const { addLineProducts, invert, transform } = workspace.kernels;
  const width = paddedWidth(sizes[0]);
  const matrix = workspace.allocate(width * width * 4 + 16);
  let count = 0;
  for (let index = 0; index < tiles.length; index += Math.max(1, Math.floor(rows / sampleRows(width)))) {
    const { address, rows: tileRows } = tiles[index];
    const wholeVectors = Math.ceil(tileRows / 4);
    addLineProducts(matrix, address, width, address, width, wholeVectors * 16);
    count += wholeVectors * 4;
  }
  const values = workspace.view(Float32Array, matrix, width * width);
  // Over all rows each column's mean square is 1. Shrinking those that the sample overrates keeps the matrix definite.
  const shrink = Float64Array.from({ length: width }, (_, column) =>
    Math.sqrt(curvature / Math.max(count, values[column * (width + 1)])),
  );
  for (let row = 0; row < width; row++) {
    for (let column = 0; column < width; column++)
      values[row * width + column] *= shrink[row] * shrink[column];
    values[row * (width + 1)] = stiffness[row] + ridge * curvature;
  }
  invert(matrix, width);
  return (output, vector) => transform(output, vector, sizes[1], matrix, width);
}

/** The inverse of the loss's curvature if that of every row's score were `curvature`. Columns are standardised. */
export function preconditioner(network: Network, tiles: Tiles, curvature: number): Preconditioner {
  const stiffness = network
    .layerView(network.penalties, 0)
    .map((penalty) => curvature + penalty / tiles.weight);
  return whiteningWork(tiles.rows, network.sizes[0], network.rowWork) > 0
    ? whitening(network, tiles, stiffness, curvature)
    : diagonal(network, stiffness);
}

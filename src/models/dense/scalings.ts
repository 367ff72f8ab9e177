import { indices } from "../../core/arrays.js";
import type { Matrix } from "../../core/matrix.js";
import type { Scaling } from "../../predict/scaling.js";
import type { DenseWorkspace } from "./layout.js";
import { forEachBlock } from "./rows.js";

/** Each column as it is. */
export function identityScaling(columns: number): Scaling {
  return {
    columns: indices(columns),
    centers: new Float64Array(columns),
    factors: new Float64Array(columns).fill(1),
    squeezes: new Float32Array(columns),
  };
}

/** Each column with a mean of 0 and a deviation of 1. A constant column gets a factor of 0. */
export function standardScaling(workspace: DenseWorkspace, features: Matrix): Scaling {
  const { data, rows, columns } = features;
  const scaling = identityScaling(columns);
  workspace.scoped(() => {
    // Distances from the first row keep the squares small, whatever a column's offset.
    const origins = workspace.copy(data.subarray(0, columns));
    const sums = workspace.allocate(columns * 8);
    const squares = workspace.allocate(columns * 8);
    forEachBlock(workspace, features, (source, _start, count) =>
      workspace.kernels.addMoments(sums, squares, origins, source, count, columns),
    );
    const [sumOf, squareOf] = [sums, squares].map((address) =>
      workspace.view(Float64Array, address, columns),
    );
    for (let column = 0; column < columns; column++) {
      const shift = sumOf[column] / rows;
      const variance = squareOf[column] / rows - shift * shift;
      scaling.centers[column] = data[column] + shift;
      scaling.factors[column] = variance > 0 ? 1 / Math.sqrt(variance) : 0;
    }
  });
  return scaling;
}

import * as v from "valibot";
import type { Matrix } from "../core/matrix.js";
import { ensure, ensureFinite } from "./damage.js";
import { packed } from "./packed.js";
import { reusableMatrix } from "./reusable.js";

/**
 * How a network's inputs are made, one entry for each: with z = (features[column] - center) x factor, the input
 * is z / sqrt(1 + (z x squeeze)^2). A squeeze of 0 leaves z as it is; any other clips it softly at 1 / squeeze.
 * A column may feed several inputs.
 */
export interface Scaling {
  readonly columns: Int32Array;
  readonly centers: Float64Array;
  readonly factors: Float64Array;
  readonly squeezes: Float32Array;
}

export const scalingSchema = v.object({
  columns: packed(Int32Array),
  centers: packed(Float64Array),
  factors: packed(Float64Array),
  squeezes: packed(Float32Array),
});

/** Refuses a damaged scaling, and returns how many inputs it makes. */
export function checkScaling({ columns, centers, factors, squeezes }: Scaling, features: number): number {
  ensure(
    columns.every((column) => column >= 0 && column < features),
    "a network reads a column that is not there",
  );
  for (const values of [centers, factors, squeezes]) {
    ensure(values.length === columns.length, "a network's scaling does not fit its inputs");
    ensureFinite(values, "the scales");
  }
  return columns.length;
}

const inputMatrix = /* @__PURE__ */ reusableMatrix();

/** The inputs are valid until the next call. */
export function applyScaling({ columns, centers, factors, squeezes }: Scaling, features: Matrix): Matrix {
  const { data, rows, columns: width } = features;
  const inputs = inputMatrix(rows, columns.length);
  const output = inputs.data;
  const count = columns.length;
  // Each input goes over a few rows in turn, so that its numbers stay in registers and the rows in cache.
  for (let first = 0; first < rows; first += 32) {
    const end = Math.min(rows, first + 32) * count;
    for (let input = 0; input < count; input++) {
      const center = centers[input];
      const factor = factors[input];
      const squeeze = squeezes[input];
      for (
        let at = first * count + input, from = first * width + columns[input];
        at < end;
        at += count, from += width
      ) {
        const scaled = (data[from] - center) * factor;
        const squeezed = scaled * squeeze;
        output[at] = squeeze === 0 ? scaled : scaled / Math.sqrt(1 + squeezed * squeezed);
      }
    }
  }
  return inputs;
}

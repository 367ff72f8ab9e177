import { sum } from "../../core/arrays.js";
import type { Body } from "../../predict/bodies/index.js";

/** The bytes of every typed array in a value. */
export function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return typeof value === "object" && value !== null ? sum(Object.values(value).map(bytesOf)) : 0;
}

/** The rough work of predicting one row: a walk down each tree, or a pass over all the weights. */
export function predictionWork(body: Body): number {
  if (!("nodes" in body)) return 300 + bytesOf(body) / 12;
  const { roots, features } = body.nodes;
  return 100 + roots.length * (4 + 5 * Math.log2(1 + features.length / Math.max(1, roots.length)));
}

import { sum } from "../../core/arrays.js";
import type { Body } from "../../predict/bodies/index.js";
import type { ModelData } from "../../predict/model-file.js";

/** The bytes of every typed array in a value. */
export function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return typeof value === "object" && value !== null ? sum(Object.values(value).map(bytesOf)) : 0;
}

/** The rough work of predicting one row: a walk down each tree, or a pass over the weights and support vectors. */
export function predictionWork(body: Body, classCount: number): number {
  if (body.kind === "network") return 300 + bytesOf(body) / 16;
  if (body.kind === "svm") return 300 + 1500 * Math.cbrt(bytesOf(body) / 1000) ** 2;
  const { roots, features } = body.nodes;
  const depth = Math.log2(1 + features.length / Math.max(1, roots.length));
  return 100 + roots.length * (body.kind === "boosted" ? 3 * depth : 10 * depth + 2 * classCount);
}

export function modelWork({ members, classes }: ModelData): number {
  const ofParts = members.flatMap(({ parts }) =>
    parts.map(({ body }) => predictionWork(body, classes.length)),
  );
  return sum(ofParts) + 30 * classes.length * (members.length + 1);
}

import { acquireWorkspace } from "../../kernels/generated/surrogate.js";

/** A place in the unit cube. */
export type Point = readonly number[];

/** What is known: scores of mean 0 and variance 1 at some points, and how fast they change along each axis. */
export interface Evidence {
  readonly points: readonly Point[];
  readonly scores: readonly number[];
  readonly relevance: readonly number[];
}

const boldness = 0.5;

/** What each axis's relevance is taken to be until the scores say otherwise. */
export const usualRelevance = (axes: number) => 8 / axes;

/** One step up the likelihood, held back by a pull towards the usual relevance. */
function betterRelevance(relevance: readonly number[], slopes: Float64Array): number[] {
  return relevance.map((value, axis) => {
    const slope = value * slopes[axis] - Math.log(value / usualRelevance(relevance.length)) / 2;
    return value * Math.exp(0.5 * Math.tanh(slope / 2));
  });
}

/** By a Gaussian process: each candidate's expected score plus some of its doubt, and the relevance to use next. */
export function judge({ points, scores, relevance }: Evidence, candidates: readonly Point[]) {
  const workspace = acquireWorkspace();
  const { kernels } = workspace;
  const axes = relevance.length;
  const upload = (rows: readonly Point[]) => {
    const address = workspace.reserve(rows.length * axes * 8);
    const values = workspace.view(Float64Array, address, rows.length * axes);
    for (let row = 0; row < rows.length; row++) values.set(rows[row], row * axes);
    return address;
  };
  const size = kernels.setPoints(upload(points), points.length, axes, upload([relevance]));
  const padded = new Float32Array(size);
  padded.set(scores);
  kernels.fit(workspace.copy(padded), workspace.allocate((size + 2) * size * 4));
  const [promises, slopes] = [candidates.length, axes].map((length) => workspace.allocate(length * 8));
  kernels.writePromises(promises, upload(candidates), candidates.length, boldness);
  kernels.addSlopes(slopes);
  const verdict = {
    promises: workspace.view(Float64Array, promises, candidates.length).slice(),
    relevance: betterRelevance(relevance, workspace.view(Float64Array, slopes, axes)),
  };
  workspace.release();
  return verdict;
}

import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import type { DenseProduct } from "../dense.js";
import { finite, packed } from "../packed.js";
import type { BodyKind } from "./kind.js";
import { couplePairs, pairCount } from "./svm-pairs.js";
import { radialScorer, type SupportGroup } from "./svm-radial.js";

/**
 * One score for each pair of classes, in the order (0, 1), (0, 2), ..., (1, 2), ...: the log-odds of the later
 * class. Features are centred and scaled first, so that the radial kernel is exp(-distance²).
 */
export interface SvmBody {
  readonly kind: "svm";
  readonly center: Float64Array;
  readonly scale: number;
  /** The linear kernel: one row of pair weights for each feature. The radial one: a group for each class. */
  readonly terms: Float32Array | readonly SupportGroup[];
  readonly intercepts: Float32Array;
  /** Whether more than two classes share out votes, not probabilities. */
  readonly votes: boolean;
}

const floats = packed(Float32Array);

export const svmSchema = v.object({
  kind: v.literal("svm"),
  center: packed(Float64Array),
  scale: finite,
  terms: v.union([floats, v.array(v.object({ vectors: floats, coefficients: floats }))]),
  intercepts: floats,
  votes: v.boolean(),
});

/** Bounds the kernel values and scores that are held at once. */
const valuesPerBlock = 2 ** 16;

function createPlan({ terms, intercepts, center }: SvmBody) {
  const blockRows = (width: number) => Math.ceil(valuesPerBlock / Math.max(width, intercepts.length));
  if (terms instanceof Float32Array) {
    const layer = { weights: terms, biases: intercepts };
    const score = (points: Matrix, product: DenseProduct) => product(points, layer);
    return { score, blockRows: blockRows(center.length) };
  }
  const largestGroup = Math.max(...terms.map(({ vectors }) => vectors.length / center.length));
  return { score: radialScorer(terms, intercepts), blockRows: blockRows(largestGroup) };
}

const plans = new WeakMap<SvmBody, ReturnType<typeof createPlan>>();

export const svm: BodyKind<SvmBody> = {
  acceptsMissing: false,
  check({ center, terms, intercepts }, { features, classCount }) {
    const fits =
      terms instanceof Float32Array
        ? terms.length === features * intercepts.length
        : terms.length === classCount &&
          terms.every(
            ({ vectors, coefficients }) =>
              coefficients.length % (classCount - 1) === 0 &&
              vectors.length * (classCount - 1) === coefficients.length * features,
          );
    ensure(
      fits && features > 0 && center.length === features && intercepts.length === pairCount(classCount),
      "the support vectors do not fit the columns and classes",
    );
    const arrays = terms instanceof Float32Array ? [terms] : terms.flatMap(Object.values);
    for (const values of [center, intercepts, ...arrays]) ensureFinite(values, "the support vectors");
  },
  predict(body, { data, rows, columns }, classCount, product) {
    const { center, scale, votes } = body;
    const plan = plans.get(body) ?? createPlan(body);
    plans.set(body, plan);
    const { score, blockRows } = plan;
    const probabilities = zeroMatrix(rows, classCount);
    for (let start = 0; start < rows; start += blockRows) {
      const points = zeroMatrix(Math.min(blockRows, rows - start), columns);
      for (let at = 0; at < points.data.length; at++) {
        points.data[at] = (data[start * columns + at] - center[at % columns]) * scale;
      }
      probabilities.data.set(couplePairs(score(points, product), classCount, votes).data, start * classCount);
    }
    return probabilities;
  },
};

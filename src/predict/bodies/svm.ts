import * as v from "valibot";
import { type Matrix, zeroMatrix } from "../../core/matrix.js";
import { ensure, ensureFinite } from "../damage.js";
import type { DenseStack } from "../dense.js";
import { packed } from "../packed.js";
import { remember } from "../remember.js";
import { reusableMatrix } from "../reusable.js";
import { finite, oneOf } from "../schemas.js";
import type { BodyKind } from "./kind.js";
import { couplePairs, pairCount } from "./svm-pairs.js";
import { radialScores, radialStack, type SupportGroup } from "./svm-radial.js";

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
const groups = v.array(v.object({ vectors: floats, coefficients: floats }));

export const svmFields = {
  center: packed(Float64Array),
  scale: finite,
  terms: v.lazy((terms) => (Array.isArray(terms) ? groups : floats)),
  intercepts: floats,
  votes: oneOf(true, false),
};

/** Bounds the points and scores that are held at once. */
const valuesPerBlock = 2 ** 15;

const stacksOf = /* @__PURE__ */ remember(({ terms, intercepts }: SvmBody): DenseStack[] =>
  terms instanceof Float32Array
    ? [{ activation: "identity", layers: [{ weights: terms, biases: intercepts }] }]
    : terms.map((group) => radialStack(group, terms.length - 1)),
);

const pointMatrix = /* @__PURE__ */ reusableMatrix();

/** Some rows, centred and scaled to x: as x for the linear kernel, and as -2x and then |x|² for the radial one. */
function toPoints({ center, scale, terms }: SvmBody, { data, columns }: Matrix, first: number, rows: number) {
  const isRadial = Array.isArray(terms);
  const points = pointMatrix(rows, columns + +isRadial);
  for (let row = first, at = 0; row < first + rows; row++) {
    let square = 0;
    for (let column = 0; column < columns; column++) {
      const value = (data[row * columns + column] - center[column]) * scale;
      square += value * value;
      // Subtracting from 0 never gives -0, which a product would not skip.
      points.data[at++] = isRadial ? 0 - 2 * value : value;
    }
    if (isRadial) points.data[at++] = square;
  }
  return points;
}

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
  predict(body, features, classCount, product) {
    const { intercepts, votes } = body;
    const stacks = stacksOf(body);
    const probabilities = zeroMatrix(features.rows, classCount);
    const blockRows = 4 * Math.ceil(valuesPerBlock / (intercepts.length + features.columns) / 4);
    for (let first = 0; first < features.rows; first += blockRows) {
      const points = toPoints(body, features, first, Math.min(blockRows, features.rows - first));
      const scores =
        stacks.length > 1 ? radialScores(stacks, intercepts, points, product) : product(points, stacks[0]);
      probabilities.data.set(couplePairs(scores, classCount, votes).data, first * classCount);
    }
    return probabilities;
  },
};

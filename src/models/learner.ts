import { InputError, show } from "../core/errors.js";
import { encodeLabels, isFractional, type Label, maxClasses, toWeights } from "../core/labels.js";
import { checkFinite, type MatrixLike, toMatrix } from "../core/matrix.js";
import { resolveOptions } from "../core/options.js";
import { unknownName } from "../core/suggest.js";
import { workspaceLimit } from "../kernels/workspace.js";
import { createModel, type Model } from "../predict/model.js";
import { type DataShape, type Dataset, shapeOf } from "./dataset.js";
import type { Family } from "./family.js";
import { denseProduct } from "./product.js";

export interface FitOptions {
  /** One weight for each row. */
  readonly sampleWeight?: ArrayLike<number>;
}

/** A family with its options chosen. It holds no state, so one learner can fit any number of models. */
export interface Learner<Details extends object = object> {
  fit<Class extends Label>(
    X: MatrixLike,
    y: ArrayLike<Class>,
    options?: FitOptions,
  ): Model<Class> & Readonly<Details>;
}

/** The weights that `fit` was given. A misspelt option is refused, since the fit would quietly go unweighted. */
export function weightsOf(options: FitOptions, rows: number): Float64Array | undefined {
  if (Array.isArray(options) || ArrayBuffer.isView(options))
    throw new InputError("Give fit its weights as { sampleWeight: weights }.");
  const unknown = Object.keys(options).find((name) => name !== "sampleWeight");
  if (unknown !== undefined) throw unknownName("fit option", unknown, ["sampleWeight"]);
  return toWeights(options.sampleWeight, rows);
}

/** Fractions may name a few classes, such as 0.5 and 1.5. More than this many that hardly repeat are a measurement. */
const mostFractionalClasses = 20;

function toDataset(X: MatrixLike, y: ArrayLike<Label>, options: FitOptions, allowMissing: boolean): Dataset {
  const features = toMatrix(X);
  const { classes, labels } = encodeLabels(y);
  if (features.rows === 0 || features.columns === 0)
    throw new InputError("X needs at least one row and one column.");
  if (labels.length !== features.rows)
    throw new InputError(`X has ${features.rows} rows, but y has ${labels.length}.`);
  if (classes.length < 2)
    throw new InputError(`y has only one class, ${show(classes[0])}; at least two are needed.`);
  if (classes.length > maxClasses) {
    throw new InputError(
      `y has ${classes.length} classes, and the limit is ${maxClasses}. Is it a measurement?`,
    );
  }
  if (classes.length > Math.max(mostFractionalClasses, labels.length / 2) && classes.some(isFractional)) {
    throw new InputError(
      `y looks continuous: it has ${classes.length} different values. That is regression, and darwinfit predicts classes. Group the values into ranges.`,
    );
  }
  checkFinite(features, allowMissing);
  return { features, labels, classes, weights: weightsOf(options, features.rows) };
}

/** Refuses, before it starts, a fit that cannot have the memory it needs. */
export function checkMemory<Options>(family: Family<Options>, options: Options, shape: DataShape): void {
  const { bytes } = family.estimate(options, shape);
  if (bytes <= workspaceLimit) return;
  throw new InputError(
    `${family.learner} needs about ${(bytes / 2 ** 30).toFixed(1)} GB for ${shape.rows} rows, ${shape.columns} columns ` +
      `and ${shape.classCount} classes, and one fit can use 4 GB. Use fewer rows or columns, or a smaller model.`,
  );
}

/** The learner of a family. Options are checked here, before there is any data. */
export function createLearner<Options, Details extends object>(
  family: Family<Options, Details>,
  given: Partial<Options> = {},
): Learner<Details> {
  const options = resolveOptions(family.learner, family.options, given);
  const params: Record<string, unknown> = { ...given };
  return {
    fit<Class extends Label>(X: MatrixLike, y: ArrayLike<Class>, fitOptions: FitOptions = {}) {
      const dataset = toDataset(X, y, fitOptions, family.encoding !== "scaled");
      checkMemory(family, options, shapeOf(dataset));
      const prepared = family.prepare(dataset);
      try {
        const fit = prepared.fit(options, () => {});
        const members = [{ family: family.name, params, weight: 1, parts: [{ body: fit.body() }] }];
        const classes = dataset.classes as Class[];
        return createModel(
          { classes, inputs: dataset.features.columns, encoders: [], members },
          denseProduct,
          fit.details(),
        );
      } finally {
        prepared.release();
      }
    },
  };
}

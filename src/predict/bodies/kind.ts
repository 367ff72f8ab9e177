import type { Matrix } from "../../core/matrix.js";
import type { DenseProduct } from "../dense.js";

/** The width of a body's input and output. */
export interface BodyShape {
  readonly features: number;
  readonly classCount: number;
}

/** A body is the fitted part of a model: numbers in, class probabilities out. This is all that runs one. */
export interface BodyKind<Body> {
  readonly acceptsMissing: boolean;
  /** Refuses a body whose indices or sizes would make `predict` hang, crash or answer wrongly. */
  check(body: Body, shape: BodyShape): void;
  /** One row of `classCount` probabilities for each row of features. */
  predict(body: Body, features: Matrix, classCount: number, product: DenseProduct): Matrix;
}

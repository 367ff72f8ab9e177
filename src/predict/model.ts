import { decide } from "../core/decide.js";
import { InputError } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import { checkFinite, type Matrix, type MatrixLike, toMatrix, toRows } from "../core/matrix.js";
import { predictBlocks } from "./blend.js";
import { kindOf } from "./bodies/index.js";
import type { DenseProduct } from "./dense.js";
import { type Explanation, explain } from "./explain.js";
import { type ModelData, type ModelFile, namedInputs, readModelFile, writeModelFile } from "./model-file.js";
import { inputSource } from "./read-inputs.js";
import { allRows, matrixSource, type RowSource } from "./row-source.js";
import type { Row, Table } from "./table.js";

/** Row objects or a table, for a model that was fitted to a table; rows of numbers for any other. */
export type Rows = readonly Row[] | Table | MatrixLike;

/** A fitted, immutable classifier. */
export interface Model<Class extends Label = Label> {
  readonly classes: readonly Class[];
  predict(rows: Rows): Class[];
  /** One row for each input row, in the order of `classes`. */
  predictProba(rows: Rows): number[][];
  /**
   * For a model of a table: the columns that moved each prediction, found by trying typical values in each cell.
   * That costs about four predictions a cell. Columns that can stand in for each other each show a smaller effect.
   *
   * ```ts
   * model.explain([customer])[0].reasons[0]; // { column: "Contract", effect: 0.21 }
   * ```
   */
  explain(rows: readonly Row[] | Table): Explanation<Class>[];
  /** Plain data that `loadModel` reads back. */
  toJSON(): ModelFile;
}

const dataOfModel = new WeakMap<Model["toJSON"], ModelData>();

/** The data behind a model; anything else is refused. One from another entry point's bundle is read from its file. */
export function modelData<Class extends Label>(model: Model<Class>): ModelData<Class> {
  if (typeof model?.toJSON !== "function")
    throw new InputError("This takes a model: give result.model, or what fit or loadModel returns.");
  return (dataOfModel.get(model.toJSON) ?? readModelFile(model.toJSON())) as ModelData<Class>;
}

function writeLabels(model: ModelData, probabilities: Matrix, labels: Label[], first: number): void {
  const chosen = decide(probabilities, model);
  for (let row = 0; row < chosen.length; row++) labels[first + row] = model.classes[chosen[row]];
}

/** `details` are what fitting found besides the model, such as a loss curve; they become its properties. */
export function createModel<Class extends Label, Details extends object = object>(
  data: ModelData<Class>,
  product: DenseProduct,
  details?: Details,
): Model<Class> & Readonly<Details> {
  const acceptsMissing = data.members.every(({ parts }) =>
    parts.every(({ body }) => kindOf(body).acceptsMissing),
  );
  const sourceOf = (rows: Rows): RowSource => {
    const { inputs } = data;
    if (typeof inputs !== "number") return inputSource(inputs, rows as Table | Row[]);
    const matrix = toMatrix(rows as MatrixLike, inputs);
    checkFinite(matrix, acceptsMissing);
    return matrixSource(matrix);
  };
  const answer = <Answer>(
    rows: Rows,
    write: (probabilities: Matrix, answers: Answer[], first: number) => void,
  ) => {
    const source = sourceOf(rows);
    const answers = new Array<Answer>(source.rows);
    predictBlocks(data, source, product, (probabilities, first) => write(probabilities, answers, first));
    return answers;
  };
  const model: Model<Class> = {
    classes: Object.freeze([...data.classes]),
    predict: (rows) => answer<Class>(rows, (...block) => writeLabels(data, ...block)),
    predictProba: (rows) => answer<number[]>(rows, toRows),
    explain: (rows) => explain(data, allRows(inputSource(namedInputs(data), rows)), product),
    toJSON: () => writeModelFile(data),
  };
  dataOfModel.set(model.toJSON, data);
  return Object.freeze({ ...(details as Details), ...model });
}

import { join } from "node:path";
import { InputError } from "../core/errors.js";
import { zeroMatrix } from "../core/matrix.js";
import { aNumber, checked } from "../core/options.js";
import { counted } from "../core/wording.js";
import { readBatches } from "../io/read-batches.js";
import type { Input } from "../predict/inputs.js";
import { type ModelData, namedInputs } from "../predict/model-file.js";
import { inputPositions } from "../predict/read-inputs.js";
import { nameMatcher } from "../predict/values/match.js";
import { BatchReader } from "../table/batch-reader.js";
import { findNamed } from "../table/columns.js";
import { readModel } from "./model-file.js";
import { writeOutput } from "./output.js";
import { headerLine, predictionLines } from "./prediction-lines.js";
import { printNotices, type ReadingFlags, readingOptions, sourceOf } from "./reading.js";

interface PredictFlags extends ReadingFlags {
  readonly out?: string;
  readonly keep?: readonly string[];
  readonly threshold?: string;
  readonly explain?: boolean;
}

/** Memory is that of one batch, however long the file is. */
const batchCells = 200_000;

function withThreshold(model: ModelData, text: string | undefined): ModelData {
  if (text === undefined) return model;
  if (model.classes.length !== 2)
    throw new InputError(
      `--threshold needs a model of two classes, and this one has ${model.classes.length}.`,
    );
  const given = text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
  return { ...model, threshold: checked("--threshold", given, aNumber({ min: 0, max: 1 })) };
}

/** Kept columns are copied as they stand, and categories are matched by their text. */
function textKeeper(inputs: readonly Input[], keep: readonly string[]) {
  return (names: readonly string[]) => {
    const categories = inputPositions(inputs, names).filter((_, input) => inputs[input].kind !== "number");
    const positions = new Set([...categories, ...keep.map(nameMatcher(names))]);
    return names.map((_, position) => positions.has(position));
  };
}

export async function predictCommand(modelPath: string, file: string, flags: PredictFlags): Promise<void> {
  const { keep = [], explain = false, out } = flags;
  const model = withThreshold(readModel(modelPath), flags.threshold);
  const inputs = namedInputs(model);
  // One idle row sets the engine compiling the model's loops on another thread, while this one reads the file.
  predictionLines(model, zeroMatrix(1, inputs.length), [], false);
  const options = { ...readingOptions(flags), batchCells, keepsText: textKeeper(inputs, keep) };
  const reader = new BatchReader(inputs, options);
  let rows = 0;
  async function* lines() {
    for await (const batch of readBatches(sourceOf(file), options)) {
      const matrix = reader.read(batch);
      const kept = keep.map((name) => findNamed("column", batch.columns, name));
      const isFirst = rows === 0;
      rows += batch.rows;
      if (isFirst)
        yield headerLine(
          model,
          kept.map(({ name }) => name),
          explain,
        );
      yield predictionLines(
        model,
        matrix,
        kept.map(({ cells }) => cells),
        explain,
      );
    }
  }
  await writeOutput(lines(), out, [file, modelPath, join(modelPath, "model.json")]);
  printNotices(rows === 0 ? [...reader.notices(), "The file has no data rows."] : reader.notices());
  if (out) process.stderr.write(`Predicted ${counted(rows, "row")}.\n`);
}

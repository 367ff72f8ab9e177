import { type Model, modelData } from "../predict/model.js";
import { namedInputs } from "../predict/model-file.js";
import { isTable } from "../predict/table.js";
import { BatchReader } from "./batch-reader.js";
import { InputWatcher } from "./drift.js";
import { rawTable, type TableData } from "./to-table.js";

/**
 * Says how rows differ from those a model was trained on: new categories, unreadable cells, more missing values, or
 * numbers in another range. `predict` answers for such rows without a word; this takes one pass over them.
 *
 * ```ts
 * for (const notice of driftNotices(model, rows)) console.warn(notice);
 * ```
 */
export function driftNotices(model: Model, data: TableData): string[] {
  const inputs = namedInputs(modelData(model));
  const reader = isTable(data) ? new InputWatcher(inputs) : new BatchReader(inputs);
  reader.read(rawTable(data));
  return reader.notices();
}

import { decide } from "../core/decide.js";
import type { Matrix } from "../core/matrix.js";
import { denseProduct } from "../models/product.js";
import { predictProbabilities } from "../predict/blend.js";
import { explain, type Reason } from "../predict/explain.js";
import type { ModelData } from "../predict/model-file.js";
import type { Cells } from "../predict/table.js";
import { cellAt } from "../table/cells.js";
import { csvCell, csvLines } from "./csv-output.js";

const ranks = [1, 2, 3];

export function headerLine({ classes }: ModelData, keptNames: readonly string[], explains: boolean): string {
  const reasons = explains ? ranks.flatMap((rank) => [`reason_${rank}`, `effect_${rank}`]) : [];
  return csvLines([
    [...keptNames, "prediction", ...classes.map((label) => `probability_${label}`), ...reasons],
  ]);
}

function reasonCells(reasons: readonly Reason[]): string {
  const cells = (reason?: Reason) =>
    reason ? `,${csvCell(reason.column)},${Number(reason.effect.toPrecision(3))}` : ",,";
  return ranks.map((rank) => cells(reasons[rank - 1])).join("");
}

/** One line of CSV for each row of a model's inputs. */
export function predictionLines(
  model: ModelData,
  inputs: Matrix,
  kept: readonly Cells[],
  explains: boolean,
): string {
  const probabilities = predictProbabilities(model, inputs, denseProduct);
  const chosen = decide(probabilities, model);
  const explanations = explains ? explain(model, inputs, denseProduct) : undefined;
  const labels = model.classes.map(csvCell);
  let text = "";
  for (let row = 0, at = 0; row < inputs.rows; row++) {
    for (const cells of kept) text += `${csvCell(cellAt(cells, row))},`;
    text += labels[chosen[row]];
    for (let label = 0; label < labels.length; label++) text += `,${probabilities.data[at++]}`;
    text += explanations ? `${reasonCells(explanations[row].reasons)}\n` : "\n";
  }
  return text;
}

import { show } from "../core/errors.js";
import type { Label } from "../core/labels.js";
import type { Matrix } from "../core/matrix.js";
import { clockText, counted, dateText, percent } from "../core/wording.js";
import { type Input, type QuantityInput, unknownLevel } from "../predict/inputs.js";
import { inputPositions, readColumns } from "../predict/read-inputs.js";
import type { Table, UntypedTable } from "../predict/table.js";
import { cellAt } from "./cells.js";
import { meansNoQuantity } from "./quantities.js";

/** Shares of fewer rows than this say little. */
const enoughRows = 20;

/** What has been seen of one input. */
class Tally {
  missing = 0;
  /** New categories, or cells that hold no number or date. */
  strange = 0;
  readonly examples = new Set<Label>();
  outside = 0;
  farOutside = 0;
  /** Values under the training rows' lowest tenth, and over their highest. */
  low = 0;
  high = 0;

  addStrange(value: Label): void {
    this.strange++;
    if (this.examples.size < 3) this.examples.add(value);
  }

  addQuantity(value: number, { min, max, quantiles }: QuantityInput): void {
    if (value < quantiles[0]) this.low++;
    else if (value > quantiles[4]) this.high++;
    if (value >= min && value <= max) return;
    this.outside++;
    if (Math.max(min - value, value - max) > 3 * (max - min)) this.farOutside++;
  }
}

function rangeNotice(input: QuantityInput, { outside, farOutside, low, high }: Tally, present: number) {
  const numberText = (value: number) => `${Number(value.toPrecision(6))}`;
  const write = input.kind === "date" ? dateText : input.clock ? clockText : numberText;
  const range = `the training range, ${write(input.min)} to ${write(input.max)}`;
  const question = input.kind === "number" ? " Has its unit changed?" : "";
  if (outside >= 3 && outside > present / 4)
    return `has ${percent(outside / present)} of its values outside ${range}.${question}`;
  if (farOutside > 0) return `has ${counted(farOutside, "value")} far outside ${range}.`;
  if (present < enoughRows || Math.max(low, high) < 0.6 * present) return undefined;
  const [side, bound] = low > high ? ["below", input.quantiles[0]] : ["above", input.quantiles[4]];
  return `has ${percent(Math.max(low, high) / present)} of its values ${side} ${write(bound)}, where training had at most 10%.${question}`;
}

function strangeNotice({ kind }: Input, { strange, examples }: Tally) {
  if (strange === 0) return undefined;
  const some = Array.from(examples, show).join(", ");
  return kind === "category"
    ? `has ${counted(strange, "row")} with a new category, never seen in training and predicted as unknown, such as ${some}.`
    : `has ${counted(strange, "cell")} with no ${kind}, read as missing, such as ${some}.`;
}

function shiftNotices(input: Input, tally: Tally, rows: number) {
  const missing = tally.missing / rows;
  const isMoreOftenMissing = tally.missing >= 3 && missing > input.missing + 0.1 + 1 / Math.sqrt(rows);
  return [
    isMoreOftenMissing &&
      `is missing in ${percent(missing)} of rows, against ${percent(input.missing)} in training.`,
    input.kind !== "category" && rangeNotice(input, tally, rows - tally.missing),
  ];
}

/** Reads tables as a model's inputs, and keeps count of how they differ from its training rows. */
export class InputWatcher {
  readonly #inputs: readonly Input[];
  readonly #tallies: Tally[];
  #rows = 0;

  constructor(inputs: readonly Input[]) {
    this.#inputs = inputs;
    this.#tallies = inputs.map(() => new Tally());
  }

  read(table: UntypedTable, rows?: Int32Array): Matrix {
    const inputs = this.#inputs;
    const matrix = readColumns(inputs, table, rows);
    const names = table.columns.map(({ name }) => name);
    const cells = inputPositions(inputs, names).map((position) => table.columns[position].cells);
    for (let position = 0, at = 0; position < matrix.rows; position++) {
      const row = rows ? rows[position] : position;
      for (let index = 0; index < inputs.length; index++) {
        const input = inputs[index];
        const tally = this.#tallies[index];
        const value = matrix.data[at++];
        if (Number.isNaN(value)) {
          tally.missing++;
          const cell = cellAt(cells[index], row);
          if (cell !== "" && !meansNoQuantity(cell)) tally.addStrange(cell);
        } else if (input.kind !== "category") tally.addQuantity(value, input);
        else if (value === unknownLevel) tally.addStrange(cellAt(cells[index], row));
      }
    }
    this.#rows += matrix.rows;
    return matrix;
  }

  notices(hasToldStrays?: (input: number) => boolean): string[] {
    return this.#inputs.flatMap((input, index) => {
      const tally = this.#tallies[index];
      const findings = [
        !hasToldStrays?.(index) && strangeNotice(input, tally),
        ...shiftNotices(input, tally, this.#rows),
      ];
      return findings.flatMap((finding) => (finding ? `Column ${show(input.name)} ${finding}` : []));
    });
  }
}

/** A table as a model's inputs, with notices of how it differs from training that the table's own do not give. */
export function readInputs(
  inputs: readonly Input[],
  table: Table,
  rows?: Int32Array,
): { matrix: Matrix; notices: string[] } {
  const watcher = new InputWatcher(inputs);
  const matrix = watcher.read(table, rows);
  const positions = inputPositions(
    inputs,
    table.columns.map(({ name }) => name),
  );
  const hasToldStrays = (input: number) =>
    table.columns[positions[input]].quantities?.kind === inputs[input].kind;
  return { matrix, notices: watcher.notices(hasToldStrays) };
}

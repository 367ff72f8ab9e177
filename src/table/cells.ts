import type { NumberArray } from "../core/arrays.js";
import type { Label } from "../core/labels.js";
import type { Cells } from "../predict/table.js";
import { toLabel } from "../predict/values/text.js";

// For `io`, which sees nothing of `predict`.
export { toLabel };

/** A copy with room for `length` values or more. Room that is never written costs no memory, so it is ample. */
function grown<Values extends NumberArray>(values: Values, length: number): Values {
  const larger = new (values.constructor as new (length: number) => Values)(
    Math.max(length, 4 * values.length),
  );
  larger.set(values);
  return larger;
}

/** The growing storage of a column whose length is not known yet. */
export class CellStore {
  readonly values: Label[] = [""];
  codes: Cells["codes"] = new Uint8Array(0);
  numbers: Float64Array | undefined;
  rows = 0;

  /** Makes room for `count` more rows, each of which may bring a new value. */
  reserve(count: number): void {
    const length = this.rows + count;
    if (this.codes instanceof Uint8Array && this.values.length + count > 256)
      this.codes = new Int32Array(this.codes.subarray(0, this.rows));
    if (length > this.codes.length) this.codes = grown(this.codes, length);
    if (this.numbers && length > this.numbers.length) this.numbers = grown(this.numbers, length);
  }

  /** From here on, every row must write to `numbers`. */
  startNumbers(): Float64Array {
    this.numbers ??= new Float64Array(this.codes.length).fill(Number.NaN, 0, this.rows);
    return this.numbers;
  }

  finish(): Cells {
    const { values, rows } = this;
    const codes = this.codes.subarray(0, rows);
    return {
      values,
      codes: values.length <= 256 && codes instanceof Int32Array ? new Uint8Array(codes) : codes,
      numbers: this.numbers?.subarray(0, rows),
    };
  }
}

/** Whether cells are a typed array that can be copied as it is. */
function isFiniteArray(cells: ArrayLike<unknown>): cells is NumberArray {
  if (!ArrayBuffer.isView(cells) || typeof cells[0] !== "number") return false;
  const numbers = cells as NumberArray;
  return !numbers.includes(Infinity) && !numbers.includes(-Infinity);
}

/** Collects cells that already have types, such as those of row objects. */
export class TypedCells extends CellStore {
  readonly #codeOf = new Map<Label, number>([["", 0]]);

  add(cell: unknown): void {
    this.reserve(1);
    const value = toLabel(cell);
    if (typeof value === "number") this.startNumbers()[this.rows] = value;
    else {
      this.codes[this.rows] = codeIn(this.#codeOf, this.values, value);
      if (this.numbers) this.numbers[this.rows] = Number.NaN;
    }
    this.rows++;
  }

  addAll(cells: ArrayLike<unknown>): void {
    this.reserve(cells.length);
    if (isFiniteArray(cells)) {
      this.startNumbers().set(cells, this.rows);
      this.rows += cells.length;
    } else for (let row = 0; row < cells.length; row++) this.add(cells[row]);
  }
}

function codeIn(codeOf: Map<Label, number>, values: Label[], value: Label): number {
  let code = codeOf.get(value);
  if (code === undefined) {
    code = values.push(value) - 1;
    codeOf.set(value, code);
  }
  return code;
}

export function cellsOf(given: ArrayLike<unknown>): Cells {
  const cells = new TypedCells();
  cells.addAll(given);
  return cells.finish();
}

/** The same cells, with the plain numbers among the `values` too. */
export function withoutNumbers(cells: Cells): Cells {
  const { numbers } = cells;
  if (!numbers) return cells;
  const values = [...cells.values];
  const codes = new Int32Array(cells.codes);
  const codeOf = new Map<Label, number>();
  for (let row = 0; row < codes.length; row++) {
    if (!Number.isNaN(numbers[row])) codes[row] = codeIn(codeOf, values, numbers[row]);
  }
  return { values, codes };
}

function countBesideNumbers(codes: Cells["codes"], numbers: Float64Array, counts: Int32Array): void {
  for (let row = 0; row < codes.length; row++) if (Number.isNaN(numbers[row])) counts[codes[row]]++;
}

/** How many rows hold each of the `values`. Rows with a plain number are in none of the counts. */
export function countValues({ values, codes, numbers }: Cells): Int32Array {
  const counts = new Int32Array(values.length);
  if (numbers) countBesideNumbers(codes, numbers, counts);
  else for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

export function cellAt({ values, codes, numbers }: Cells, row: number): Label {
  return numbers && !Number.isNaN(numbers[row]) ? numbers[row] : values[codes[row]];
}

/** A row's plain number, or what `meanings` holds for its value. */
export function numberAt({ codes, numbers }: Cells, meanings: Float64Array, row: number): number {
  return numbers && !Number.isNaN(numbers[row]) ? numbers[row] : meanings[codes[row]];
}

/** `numberAt` for every row. */
export function expand(cells: Cells, meanings: Float64Array): Float64Array {
  const expanded = new Float64Array(cells.codes.length);
  for (let row = 0; row < expanded.length; row++) expanded[row] = numberAt(cells, meanings, row);
  return expanded;
}

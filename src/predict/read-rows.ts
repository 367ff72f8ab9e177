import { InputError, show } from "../core/errors.js";
import type { Matrix } from "../core/matrix.js";
import { cellReader } from "./cell-reader.js";
import type { Input } from "./inputs.js";
import { locate, requireAll } from "./locate.js";
import { remember } from "./remember.js";
import { reusableMatrix } from "./reusable.js";
import type { RowSource } from "./row-source.js";
import type { Row } from "./table.js";
import { toLabel } from "./values/text.js";

/** Gives the key that serves each input in a row, if any. Nearly every row has the keys of the one before it. */
function keyFinder(inputs: readonly Input[]): (row: Row) => (string | undefined)[] {
  let lastKeys: string[] = [];
  let found: string[] = [];
  return (row) => {
    const keys = Object.keys(row);
    if (keys.length !== lastKeys.length || keys.some((key, position) => key !== lastKeys[position])) {
      lastKeys = keys;
      found = locate(inputs, keys).map((position) => keys[position]);
    }
    return found;
  };
}

const planOf = /* @__PURE__ */ remember((inputs: readonly Input[]) => ({
  // Every object seems to have a "constructor", so such a name is looked for among the row's own keys.
  names: inputs.map(({ name }) => (name in {} ? Symbol() : name)),
  readers: inputs.map(cellReader),
  isNumber: inputs.map(({ kind }) => kind === "number"),
  findKeys: keyFinder(inputs),
  blockMatrix: reusableMatrix(),
}));

/**
 * Reads rows from `first` to `end`, and counts for each input the rows that lack its key. Cells are read by name,
 * since listing the keys of a row that has many is far slower.
 */
function readRows(
  inputs: readonly Input[],
  rows: readonly Row[],
  first: number,
  end: number,
  absences: number[],
): Matrix {
  const { names, readers, isNumber, findKeys, blockMatrix } = planOf(inputs);
  const matrix = blockMatrix(end - first, inputs.length);
  const { data } = matrix;
  for (let row = first, at = 0; row < end; row++) {
    const cells = rows[row] as Record<string | symbol, unknown>;
    if (typeof cells !== "object" || cells === null || Array.isArray(cells))
      throw new InputError(`Row ${row} must be an object of cells by column name, but is ${show(cells)}.`);
    let keys: (string | undefined)[] | undefined;
    for (let input = 0; input < names.length; input++) {
      let cell = cells[names[input]];
      if (cell === undefined) {
        keys ??= findKeys(cells);
        const key = keys[input];
        if (key === undefined) absences[input] = (absences[input] ?? 0) + 1;
        else cell = cells[key];
      }
      if (typeof cell === "number" && cell - cell === 0 && isNumber[input]) data[at++] = cell;
      else data[at++] = readers[input](toLabel(cell));
    }
  }
  if (end === rows.length && absences.length > 0) requireAll(inputs, (input) => absences[input] !== end);
  return matrix;
}

/** Row objects as inputs. A column that no row has is refused with the last block. */
export function objectSource(inputs: readonly Input[], rows: readonly Row[]): RowSource {
  const absences: number[] = [];
  return { rows: rows.length, block: (first, end) => readRows(inputs, rows, first, end, absences) };
}

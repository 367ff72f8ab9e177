import { readTable } from "darwinfit/io";

export const read = (text, options) => readTable(Buffer.from(text), options);

/** A column's cells as they were understood: numbers, dates as ISO text, or the text itself. Missing ones are null. */
export function valuesOf({ cells: { values, codes, numbers }, quantities }) {
  return Array.from(codes, (code, row) => {
    if (numbers && !Number.isNaN(numbers[row])) return numbers[row];
    if (!quantities) return values[code] === "" ? null : values[code];
    const value = quantities.values[code];
    if (Number.isNaN(value)) return null;
    return quantities.kind === "date"
      ? new Date(1000 * value).toISOString().replace(/(T00:00:00)?\.000Z/, "")
      : value;
  });
}

/** Each column's name and values, in order. */
export const contentsOf = (table) => table.columns.map((column) => [column.name, valuesOf(column)]);

/** The first column of a file that holds these cells beside a label, and the file's notices. */
export async function readColumn(cells, { name = "v", separator = ";", ...options } = {}) {
  const lines = cells.map((cell, row) => `"${cell}"${separator}${row % 2 ? "yes" : "no"}`);
  const { columns, notices } = await read([`${name}${separator}label`, ...lines].join("\n"), options);
  return { ...columns[0], values: valuesOf(columns[0]), notices };
}

export const repeat = (cells, times) => Array.from({ length: times }, () => cells).flat();
export const count = (length, cellOf) => Array.from({ length }, (_, row) => cellOf(row));

export async function* inPieces(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

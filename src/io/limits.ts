import { InputError } from "../core/errors.js";

/** Of a row of a text file, and so of its cells. */
export const maxRecordLength = 2_000_000;
/** JSON that is not one object a line, a workbook's sheets and a Parquet row group are held whole. */
const maxWholeBytes = 500 * 2 ** 20;
const maxExpansion = 200;
const harmlessBytes = 64 * 2 ** 20;

/** Refuses data that unpacks to far more than any real table does. */
export function checkExpansion(packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= Math.max(harmlessBytes, maxExpansion * packedBytes)) return;
  throw new InputError(
    `The file unpacks to more than the limit of ${maxExpansion} times its size. If it is a real table, unpack it or save it as CSV.`,
  );
}

export function checkWholeSize(bytes: number, what: string, advice: string): void {
  if (bytes > maxWholeBytes)
    throw new InputError(`${what} is larger than the limit of ${maxWholeBytes / 2 ** 20} MB. ${advice}`);
}

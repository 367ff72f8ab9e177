import { printable } from "./printable.js";

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

/** JSON leaves some of a terminal's control codes as they are. Written out, they are still the same JSON. */
export const toJson = (value: unknown) => JSON.stringify(value, null, 2).replace(/[^\n]+/g, printable);

export const printJson = (value: unknown) => printLines([toJson(value)]);

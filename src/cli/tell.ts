import { printable } from "./printable.js";

/** Writes a message of one or more lines to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${message.split("\n").map(printable).join("\n")}\n`);
}

import { totalmem } from "node:os";
import { InputError } from "../../core/errors.js";

/** What an idle thread takes, and the share of memory left to the workers beside the table and the search. */
const bytesPerThread = 48 * 2 ** 20;
const workersShare = 0.7;

export function memoryLimit(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Refuses work that one worker alone could not hold. */
export function checkMemory(bytesPerWorker = 0): void {
  if (bytesPerWorker <= memoryLimit()) return;
  const gigabytes = (bytes: number) => `${(bytes / 2 ** 30).toFixed(1)} GB`;
  throw new InputError(
    `This run needs about ${gigabytes(bytesPerWorker)} of memory, but the limit here is ${gigabytes(memoryLimit())}. Use fewer rows, columns or model families.`,
  );
}

/** As many of the wanted threads as fit in memory. */
export function threadsThatFit(wanted: number, bytesPerWorker = 0): number {
  checkMemory(bytesPerWorker);
  const fitting = Math.floor((memoryLimit() * workersShare) / (bytesPerWorker + bytesPerThread));
  return Math.max(1, Math.min(wanted, fitting));
}

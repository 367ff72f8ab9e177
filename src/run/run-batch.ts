import type { Runner } from "../evolve/evaluator.js";
import { type PackedOutcome, packError, type Report } from "./protocol.js";

/** A batch that outlasts this hands the rest of its jobs back, so that wrong costs cannot unbalance the workers. */
const handBackMilliseconds = 50;
/** Finished outcomes wait this long at most behind a long job; with none, a sign of life is sent each pulse. */
const reportMilliseconds = 20;
const pulseMilliseconds = 250;

export interface BatchHost {
  shouldStop(): boolean;
  report(report: Report): void;
}

const isOutOfMemory = (error: unknown) =>
  error instanceof RangeError && /allocation failed|WebAssembly|out of memory/i.test(error.message);

/** Runs jobs in order and reports their outcomes. Rejects only when memory runs out, which is no verdict on a job. */
export async function runBatch(
  runner: Runner<unknown, unknown>,
  jobs: unknown[],
  host: BatchHost,
): Promise<void> {
  const start = performance.now();
  let reported = start;
  let outcomes: PackedOutcome[] = [];
  const keepAlive = () => {
    const now = performance.now();
    if (now - reported > (outcomes.length > 0 ? reportMilliseconds : pulseMilliseconds)) {
      host.report({ outcomes });
      outcomes = [];
      reported = now;
    }
    if (host.shouldStop()) throw new DOMException("The job was cut off.", "AbortError");
  };
  for (let index = 0; index < jobs.length && !host.shouldStop(); index++) {
    try {
      const answer = runner(jobs[index], keepAlive);
      const result = answer instanceof Promise ? await answer : answer;
      outcomes.push({ result });
    } catch (error) {
      if (host.shouldStop()) break;
      if (isOutOfMemory(error)) throw error;
      outcomes.push({ error: packError(error) });
    }
    if (performance.now() - start > handBackMilliseconds) break;
  }
  host.report({ outcomes, milliseconds: performance.now() - start });
}

import { InputError } from "../../core/errors.js";
import type { Evaluator, Placement, Task } from "../../evolve/evaluator.js";
import { openInline } from "../inline.js";
import { Pool, type Threads } from "../pool.js";

/** A page cannot ask how much memory it may use, and each of its workers holds a copy of the data. */
const mostWorkers = 8;
const memoryBudget = 4 * 2 ** 30;

function webThreads(url: string): Threads {
  return {
    canShareMemory: globalThis.crossOriginIsolated === true,
    spawn(onMessage, onDeath) {
      const worker = new Worker(url, { type: "module", name: "darwinfit" });
      const refusal =
        "A Web Worker could not start. Allow `worker-src blob:` in the page's Content-Security-Policy, or set workers to 0.";
      worker.onmessage = (event) => onMessage(event.data);
      worker.onerror = (event) => onDeath(new Error(event.message ?? refusal));
      return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
    },
  };
}

async function open(
  task: Task,
  { workers, queue, onNotice }: Placement,
): Promise<Evaluator<unknown, unknown>> {
  if (queue !== undefined) throw new InputError("A queue cannot be used from a browser. Run this in Node.");
  if (workers === 0) return openInline(task);
  const wanted = workers ?? Math.min(mostWorkers, navigator.hardwareConcurrency);
  const fitting = Math.floor(memoryBudget / (task.bytesPerWorker ?? 0));
  const { workerUrl } = await import("./worker-source.js");
  return new Pool(task, Math.max(1, Math.min(wanted, fitting)), webThreads(workerUrl), onNotice);
}

export const webPlatform = {
  openEvaluator: <Job, Result>(task: Task, placement: Placement = {}) =>
    open(task, placement) as Promise<Evaluator<Job, Result>>,
  resolveModule: (module: string | URL) => new URL(module, location.href).href,
};

import { availableParallelism } from "node:os";
import type { Evaluator, Placement, Task } from "../../evolve/evaluator.js";
import { openInline } from "../inline.js";
import { checkMemory } from "./resources.js";
import { openThreads } from "./threads.js";

async function open(
  task: Task,
  { workers, queue, onNotice }: Placement,
): Promise<Evaluator<unknown, unknown>> {
  if (queue !== undefined)
    return (await import("./queue/queue-evaluator.js")).openQueue(task, queue, onNotice);
  if (workers !== 0) return openThreads(task, workers ?? availableParallelism(), onNotice);
  checkMemory(task.bytesPerWorker);
  return openInline(task);
}

export function openEvaluator<Job, Result>(
  task: Task,
  placement: Placement = {},
): Promise<Evaluator<Job, Result>> {
  return open(task, placement) as Promise<Evaluator<Job, Result>>;
}

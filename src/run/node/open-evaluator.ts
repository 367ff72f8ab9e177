import type { Evaluator, Placement, Task } from "../../evolve/evaluator.js";
import { openInline } from "../inline.js";
import { Pool } from "../pool.js";
import { processorCount, threadsThatFit } from "./resources.js";
import { nodeThreads } from "./threads.js";

async function open(task: Task, { workers, onNotice }: Placement): Promise<Evaluator<unknown, unknown>> {
  const wanted = workers ?? processorCount();
  const size = threadsThatFit(wanted, task.bytesPerWorker);
  if (wanted === 0) return openInline(task);
  if (size < wanted) onNotice?.(`Using ${size} of ${wanted} worker threads, to fit in memory.`);
  return new Pool(task, size, nodeThreads(size), onNotice);
}

export function openEvaluator<Job, Result>(
  task: Task,
  placement: Placement = {},
): Promise<Evaluator<Job, Result>> {
  return open(task, placement) as Promise<Evaluator<Job, Result>>;
}

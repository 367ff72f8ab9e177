import type { Evaluator, Task } from "../evolve/evaluator.js";
import { Backlog } from "./backlog.js";
import { runBatch } from "./run-batch.js";
import { createRunner } from "./runners.js";

/** Timers, signals and a page's repaints get a turn this often. */
const yieldMilliseconds = 50;

/** Runs a task's jobs on the calling thread. */
export async function openInline(task: Task): Promise<Evaluator<unknown, unknown>> {
  const runner = await createRunner(task);
  const backlog = new Backlog({ shortest: 25, longest: 25 }, () => {});
  let draining = false;
  let yielded = performance.now();

  async function drain(): Promise<void> {
    draining = true;
    for (let next = backlog.take(1); next; next = backlog.take(1)) {
      const batch = next;
      await runBatch(runner, batch.jobs, {
        shouldStop: () => batch.call.isOver,
        report: (report) => backlog.receive(batch, report, () => {}),
      }).catch((error) => backlog.lose(batch, error));
      if (batch.call.isOver) batch.call.end();
      if (performance.now() - yielded < yieldMilliseconds) continue;
      await new Promise((resolve) => setTimeout(resolve));
      yielded = performance.now();
    }
    draining = false;
  }

  return {
    evaluate(jobs, options = {}) {
      const outcomes = backlog.add(jobs, options, 1);
      if (!draining) drain();
      return outcomes;
    },
    close: async () => backlog.close(),
  };
}

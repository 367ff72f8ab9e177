import { Worker } from "node:worker_threads";
import type { Task } from "../../evolve/evaluator.js";
import { Pool, type Threads } from "../pool.js";
import { memoryLimit, threadsThatFit } from "./resources.js";

/** Every built file lies in one folder. */
const script = new URL("node-worker.js", import.meta.url);

function nodeThreads(count: number): Threads {
  // A runaway heap then ends its own thread before the container's limit ends the whole process.
  const maxOldGenerationSizeMb = Math.min(4096, Math.max(256, memoryLimit() / 2 ** 20 / (count + 1)));
  return {
    canShareMemory: true,
    spawn(onMessage, onDeath) {
      // A thread inherits its parent's flags, and one started from a file would refuse --input-type.
      const worker = new Worker(`import(${JSON.stringify(script.href)})`, {
        eval: true,
        resourceLimits: { maxOldGenerationSizeMb, maxYoungGenerationSizeMb: 12 },
      });
      worker.on("message", onMessage);
      worker.on("error", (error) => onDeath(error instanceof Error ? error : new Error(String(error))));
      worker.on("exit", (code) => onDeath(new Error(`It exited with code ${code}.`)));
      return {
        post: (message) => worker.postMessage(message),
        terminate: () => worker.terminate(),
      };
    },
  };
}

export function openThreads(task: Task, wanted: number, onNotice?: (message: string) => void): Pool {
  const size = threadsThatFit(wanted, task.bytesPerWorker);
  if (size < wanted) onNotice?.(`Using ${size} of ${wanted} worker threads, to fit in memory.`);
  return new Pool(task, size, nodeThreads(size), onNotice);
}

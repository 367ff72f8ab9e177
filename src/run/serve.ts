import type { Runner } from "../evolve/evaluator.js";
import { type FromThread, packError, type Report, type ToThread } from "./protocol.js";
import { runBatch } from "./run-batch.js";
import { createRunner } from "./runners.js";
import { movableBuffers } from "./typed-arrays.js";

/** What Node's parent port and a Web Worker's global scope have in common. */
export interface Port {
  postMessage(message: FromThread, transfer?: ArrayBuffer[]): void;
  addEventListener(type: "message", listener: (event: Event) => void): void;
}

/** The life of a worker thread: take the task, then run the batches that the pool sends. */
export function serve(port: Port): void {
  let runner: Runner<unknown, unknown>;
  let stop: Int32Array | undefined;
  const host = {
    shouldStop: () => stop !== undefined && Atomics.load(stop, 0) !== 0,
    report: (report: Report) => port.postMessage(report, [...movableBuffers(report.outcomes)]),
  };
  port.addEventListener("message", async (event) => {
    const message = (event as MessageEvent<ToThread>).data;
    try {
      if ("jobs" in message) return await runBatch(runner, message.jobs, host);
      stop = message.stop;
      runner = await createRunner(message.task);
      port.postMessage({ ready: true });
    } catch (error) {
      port.postMessage({ fatal: packError(error) });
    }
  });
}

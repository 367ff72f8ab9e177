import { once } from "node:events";
import { availableParallelism } from "node:os";
import { InputError } from "../core/errors.js";
import { anInteger, checked } from "../core/options.js";
import { version } from "../core/version.js";
import { resolveModule } from "../run/node/platform.js";
import { publicAddress } from "../run/node/queue/address.js";
import { startQueueWorker } from "../run/node/queue/queue-worker.js";
import { threadsThatFit } from "../run/node/resources.js";
import { stopOnInterrupt } from "./interrupt.js";

export interface WorkerFlags {
  readonly queue: string;
  readonly workers?: number;
  readonly fitness?: string;
  readonly export?: string;
}

/** `darwinfit worker`: serves a queue until it is interrupted. */
export async function runWorker(flags: WorkerFlags, log: (message: string) => void): Promise<void> {
  if (flags.export !== undefined && flags.fitness === undefined)
    throw new InputError("--export names a function of the --fitness module, so give --fitness too.");
  const threads = threadsThatFit(
    checked("--workers", flags.workers ?? availableParallelism(), anInteger({ min: 1 })),
  );
  const fitness = flags.fitness
    ? { module: resolveModule(flags.fitness), export: flags.export ?? "default" }
    : undefined;
  const worker = await startQueueWorker(flags.queue, { threads, fitness, onNotice: log });
  const interrupted = stopOnInterrupt(() => log("Leaving the queue."));
  const place = `${publicAddress(flags.queue)} on ${threads} ${threads === 1 ? "thread" : "threads"}`;
  log(`darwinfit ${version} is serving ${flags.fitness ?? "tune"} from ${place}. Press Ctrl-C to leave.`);
  await once(interrupted, "abort");
  await worker.close();
  // Timers of the fitness module, or of a queue whose server is away, must not hold the process.
  process.exit();
}

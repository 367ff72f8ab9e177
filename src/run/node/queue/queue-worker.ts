import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Job, Worker } from "bullmq";
import { messageOf } from "../../../core/errors.js";
import type { Evaluator, Task } from "../../../evolve/evaluator.js";
import { packOutcome, type Report } from "../../protocol.js";
import { createRunner, type FitnessModule } from "../../runners.js";
import { deserialize, serialize } from "../bytes.js";
import { openThreads } from "../threads.js";
import { briefly, connect, type Server } from "./connect.js";
import { keys, leaseSeconds, type Order, prefix, type Reply, type Service, serviceOf } from "./layout.js";
import { type Member, signIn, signOut } from "./roster.js";
import { downloadTask } from "./stored-task.js";
import { TaskCache } from "./task-cache.js";

const beatMilliseconds = 1000;

/** Fits run on threads, so this thread is always free to renew its locks, and a dead worker is noticed in seconds. */
const recovery = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 2, runRetryDelay: 500 };

export interface QueueWorkerOptions {
  readonly threads: number;
  /** The only code that this worker will load. Without it, the worker serves `tune`. */
  readonly fitness?: FitnessModule;
  onNotice(message: string): void;
}

/** Takes batches from the queue and runs them on this machine's threads. */
class QueueWorker {
  readonly #server: Server;
  readonly #options: QueueWorkerOptions;
  readonly #member: Member;
  readonly #worker: Worker<Order>;
  readonly #tasks = new TaskCache();
  readonly #running = new Map<AbortController, string>();
  readonly #clock = setInterval(() => this.#beat(), beatMilliseconds);

  constructor(server: Server, service: Service, options: QueueWorkerOptions) {
    this.#server = server;
    this.#options = options;
    this.#member = { ...service, id: randomUUID(), threads: options.threads };
    const settings = { connection: server.redis, prefix, concurrency: options.threads, ...recovery };
    // Outages are noticed on the main connection, and a run sends again whatever else goes missing.
    this.#worker = new server.bullmq.Worker<Order>(service.name, (job) => this.#process(job), settings);
    this.#worker.on("error", () => {});
    this.#beat();
  }

  /** Drops the batches in hand, which their runs then send to other workers. */
  async close(): Promise<void> {
    const { redis } = this.#server;
    clearInterval(this.#clock);
    const closed = this.#worker.close();
    this.#tasks.close();
    await briefly(Promise.all([closed, signOut(redis, this.#member)]));
    await briefly(this.#worker.disconnect());
    redis.disconnect();
  }

  async #beat(): Promise<void> {
    const { redis } = this.#server;
    this.#tasks.sweep();
    if (redis.status !== "ready") return;
    const checks = Array.from(this.#running, async ([controller, id]) => {
      if (!(await redis.exists(keys.batch(id)))) controller.abort();
    });
    await Promise.all([signIn(redis, this.#member), ...checks]).catch((error) =>
      this.#options.onNotice(`The server refused a command: ${messageOf(error)}`),
    );
  }

  async #process({ id = "", data: order }: Job<Order>): Promise<void> {
    const { redis } = this.#server;
    const jobs = await redis.getBuffer(keys.batch(id));
    if (!jobs) return;
    const answer = await this.#tasks
      .use(
        order.hash,
        () => this.#open(order),
        (evaluator) => this.#evaluate(evaluator, id, deserialize(jobs)),
      )
      .catch((error) => ({
        refusal: `The worker on ${hostname()} cannot take this run: ${messageOf(error)}`,
      }));
    if (!answer) return;
    const replies = keys.replies(order.run);
    await Promise.all([
      redis.rpush(replies, serialize({ id, ...answer } satisfies Reply)),
      redis.expire(replies, leaseSeconds),
      redis.del(keys.batch(id)),
    ]);
  }

  async #open(order: Order): Promise<Evaluator<unknown, unknown> | undefined> {
    const { threads, fitness, onNotice } = this.#options;
    const stored = await downloadTask(this.#server.redis, order);
    if (!stored) return undefined;
    onNotice(`Working on task ${order.hash.slice(0, 8)}.`);
    // The kind of code, and any module, come from this worker's own command line, whatever the server holds.
    const task: Task = fitness ? { ...stored, kind: "fitness", data: fitness } : { ...stored, kind: "tune" };
    return openThreads(task, threads, onNotice);
  }

  /** Reports the jobs up to the first that was cut; the run offers the rest again. */
  async #evaluate(evaluator: Evaluator<unknown, unknown>, id: string, jobs: unknown[]): Promise<Report> {
    const controller = new AbortController();
    const start = performance.now();
    this.#running.set(controller, id);
    try {
      const outcomes: Report["outcomes"] = [];
      for (const outcome of await evaluator.evaluate(jobs, { signal: controller.signal })) {
        if (outcome.status === "cut") break;
        outcomes.push(packOutcome(outcome));
      }
      return { outcomes, milliseconds: performance.now() - start };
    } finally {
      this.#running.delete(controller);
    }
  }
}

export async function startQueueWorker(
  url: string,
  options: QueueWorkerOptions,
): Promise<{ close(): Promise<void> }> {
  const { fitness, onNotice } = options;
  const service = serviceOf(fitness);
  // A module that cannot be loaded is reported here and now, not to the first run that comes along.
  if (fitness) await createRunner({ kind: "fitness", data: fitness });
  return new QueueWorker(await connect(url, onNotice), service, options);
}

import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { messageOf } from "../../../core/errors.js";
import type { EvaluateOptions, Evaluator, Outcome, Task } from "../../../evolve/evaluator.js";
import { Backlog, type Batch } from "../../backlog.js";
import { ResourceError } from "../../resource-error.js";
import type { FitnessModule } from "../../runners.js";
import { deserialize, serialize } from "../bytes.js";
import { briefly, connect, type Server } from "./connect.js";
import { Crew } from "./crew.js";
import { keys, leaseSeconds, type Order, prefix, type Reply, type Service, serviceOf } from "./layout.js";
import { readRoster } from "./roster.js";
import { TaskUpload } from "./stored-task.js";

/** Each thread has a batch, and another waits for it on the server. */
const batchesPerThread = 2;

interface Flight {
  readonly batch: Batch;
  /** Upkeeps since it was sent, and how many of them found no trace of it. */
  age: number;
  misses: number;
}

/**
 * Runs jobs on the workers of a BullMQ queue. The server is trusted to keep nothing: once a second, whatever it has
 * lost is sent again. Jobs are deterministic, so one that runs twice does no harm.
 */
class QueueEvaluator implements Evaluator<unknown, unknown> {
  readonly #run = randomUUID();
  readonly #server: Server;
  readonly #listener: Redis;
  readonly #queue: Queue<Order>;
  readonly #upload: TaskUpload;
  readonly #crew: Crew;
  readonly #backlog = new Backlog({ shortest: 10, longest: 250 }, () => this.#dispatch());
  readonly #flights = new Map<string, Flight>();
  readonly #clock = setInterval(() => this.#tick(), 1000);
  #sent = 0;
  #state: "starting" | "open" | "closed" = "starting";
  #upkeep?: Promise<void>;
  #closing?: Promise<void>;

  constructor(task: Task, service: Service, server: Server, onNotice?: (message: string) => void) {
    this.#server = server;
    this.#upload = new TaskUpload(task);
    this.#crew = new Crew(service, server.address, onNotice);
    // The main connection already gives notice of an outage.
    this.#listener = server.redis.duplicate().on("error", () => {});
    this.#queue = new server.bullmq.Queue<Order>(service.name, {
      connection: server.redis,
      prefix,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: { age: leaseSeconds } },
      streams: { events: { maxLen: 100 } },
    }).on("error", () => {});
    this.#guard(this.#listen());
    this.#tick();
  }

  evaluate(jobs: readonly unknown[], options: EvaluateOptions<unknown> = {}): Promise<Outcome<unknown>[]> {
    return this.#backlog.add(jobs, options, this.#crew.threads);
  }

  close(error?: Error): Promise<void> {
    this.#closing ??= this.#shutDown(error);
    return this.#closing;
  }

  async #shutDown(error?: Error): Promise<void> {
    const { redis } = this.#server;
    this.#state = "closed";
    clearInterval(this.#clock);
    this.#backlog.close(error);
    this.#listener.disconnect();
    const recalls = Array.from(this.#flights.keys(), (id) => this.#recall(id));
    const tidying = Promise.all([
      ...recalls,
      redis.del(keys.replies(this.#run)),
      this.#upload.release(redis),
    ]);
    await briefly(tidying.then(() => this.#queue.close()));
    redis.disconnect();
  }

  /** Commands wait out a lost connection, so one that fails was refused, as by a server that is out of memory. */
  async #guard(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (error) {
      this.close(new ResourceError(`The queue at ${this.#server.address} failed: ${messageOf(error)}`));
    }
  }

  #dispatch(): void {
    if (this.#state !== "open") return;
    for (const [id, { batch }] of this.#flights) if (batch.call.ended) this.#recall(id);
    const { threads } = this.#crew;
    while (this.#flights.size < batchesPerThread * threads) {
      const batch = this.#backlog.take(threads);
      if (!batch) return;
      this.#guard(this.#send(batch));
    }
  }

  async #send(batch: Batch): Promise<void> {
    const jobId = `${this.#run}-${this.#sent++}`;
    this.#flights.set(jobId, { batch, age: 0, misses: 0 });
    await Promise.all([
      this.#server.redis.set(keys.batch(jobId), serialize(batch.jobs), "EX", leaseSeconds),
      this.#queue.add("batch", { run: this.#run, ...this.#upload.stored }, { jobId }),
    ]);
  }

  #recall(id: string): Promise<void> {
    this.#flights.delete(id);
    return this.#guard(Promise.all([this.#server.redis.del(keys.batch(id)), this.#queue.remove(id)]));
  }

  /** Replies are binary and can be large, so they come by a list of this run's own and not as jobs' JSON results. */
  async #listen(): Promise<void> {
    while (this.#state !== "closed") {
      const popped = await this.#listener.blpopBuffer(keys.replies(this.#run), leaseSeconds);
      const reply = popped && deserialize<Reply>(popped[1]);
      const flight = reply && this.#flights.get(reply.id);
      if (!reply || !flight) continue;
      this.#flights.delete(reply.id);
      if ("refusal" in reply) this.close(new ResourceError(reply.refusal));
      else this.#backlog.receive(flight.batch, reply, () => this.#dispatch());
    }
  }

  #tick(): void {
    const isConnected = this.#server.redis.status === "ready";
    // An upkeep that outlasts a tick on a live connection is sending the table, and has yet to look for workers.
    const isUploading = isConnected && this.#upkeep !== undefined && this.#state === "starting";
    const error = this.#backlog.isEmpty || isUploading ? undefined : this.#crew.tick(isConnected);
    if (error) this.close(error);
    this.#upkeep ??= this.#guard(this.#keepUp()).then(() => {
      this.#upkeep = undefined;
    });
  }

  async #keepUp(): Promise<void> {
    const { redis } = this.#server;
    await this.#upload.renew(redis);
    this.#crew.update(await readRoster(redis));
    if (this.#state === "starting") this.#state = "open";
    await Promise.all(
      Array.from(this.#flights, ([id, flight]) => flight.age++ > 0 && this.#check(id, flight)),
    );
    this.#dispatch();
  }

  async #check(id: string, flight: Flight): Promise<void> {
    const { redis } = this.#server;
    const [job] = await Promise.all([this.#queue.getJob(id), redis.expire(keys.batch(id), leaseSeconds)]);
    // A job is also gone for the moment that its reply is on the way, so one miss proves nothing.
    const isLost = job ? Boolean(job.finishedOn) : ++flight.misses > 1;
    if (!isLost || !this.#flights.has(id)) return;
    this.#recall(id);
    if (job)
      this.#backlog.lose(flight.batch, new Error(`The candidate's workers were lost: ${job.failedReason}`));
    else flight.batch.call.offer(flight.batch.indices);
  }
}

export async function openQueue(
  task: Task,
  url: string,
  onNotice?: (message: string) => void,
): Promise<Evaluator<unknown, unknown>> {
  const service = serviceOf(task.kind === "fitness" ? (task.data as FitnessModule) : undefined);
  return new QueueEvaluator(task, service, await connect(url, onNotice), onNotice);
}

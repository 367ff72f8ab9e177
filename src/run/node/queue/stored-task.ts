import type { Redis } from "ioredis";
import type { Task } from "../../../evolve/evaluator.js";
import { deserialize, hashOf, serialize } from "../bytes.js";
import { keys, type StoredTask } from "./layout.js";

/** Small enough that the server, which does one thing at a time, is never held up. */
const chunkBytes = 4 * 2 ** 20;
/** Long enough for a slow upload; a run that ends shortens it. */
const keptSeconds = 600;
const lingerSeconds = 30;

/** A run's task on the server: stored once under its hash, whichever runs use it. */
export class TaskUpload {
  readonly stored: StoredTask;
  readonly #bytes: Buffer;
  readonly #keys: string[];

  /** A fitness task travels without its data, which names a module. */
  constructor(task: Task) {
    this.#bytes = serialize(task.kind === "fitness" ? { ...task, data: null } : task);
    this.stored = { hash: hashOf(this.#bytes), chunks: Math.ceil(this.#bytes.length / chunkBytes) };
    this.#keys = Array.from({ length: this.stored.chunks }, (_, index) =>
      keys.chunk(this.stored.hash, index),
    );
  }

  /** Renews the chunks that the server has, and sends those that it lacks, as after a restart. */
  async renew(redis: Redis): Promise<void> {
    const present = await Promise.all(this.#keys.map((key) => redis.expire(key, keptSeconds)));
    for (const [index, key] of this.#keys.entries()) {
      if (present[index]) continue;
      await redis.set(
        key,
        this.#bytes.subarray(index * chunkBytes, (index + 1) * chunkBytes),
        "EX",
        keptSeconds,
      );
    }
  }

  async release(redis: Redis): Promise<void> {
    await Promise.all(this.#keys.map((key) => redis.expire(key, lingerSeconds)));
  }
}

/** Nothing if the server lacks a chunk; the run then sends it again. */
export async function downloadTask(redis: Redis, { hash, chunks }: StoredTask): Promise<Task | undefined> {
  const parts: Buffer[] = [];
  for (let index = 0; index < chunks; index++) {
    const part = await redis.getBuffer(keys.chunk(hash, index));
    if (!part) return undefined;
    parts.push(part);
  }
  const bytes = Buffer.concat(parts);
  if (hashOf(bytes) !== hash) throw new Error("The run's data on the queue's server is damaged.");
  return deserialize<Task>(bytes);
}

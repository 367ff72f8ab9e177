import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "../../../core/errors.js";
import { version } from "../../../core/version.js";
import type { Report } from "../../protocol.js";
import type { FitnessModule } from "../../runners.js";
import { hashOf } from "../bytes.js";

/** Every key starts with this. All but the queues' own few counters expire. */
export const prefix = "darwinfit";

export const keys = {
  roster: `${prefix}:workers`,
  chunk: (hash: string, index: number) => `${prefix}:task:${hash}:${index}`,
  /** A batch's jobs. The key lasts while its run wants them, so a worker drops a batch whose key has gone. */
  batch: (id: string) => `${prefix}:batch:${id}`,
  replies: (run: string) => `${prefix}:replies:${run}`,
};

/** How long a run's batches and replies outlive a run that was killed. */
export const leaseSeconds = 20;

/** Where a task's chunks are. */
export interface StoredTask {
  readonly hash: string;
  readonly chunks: number;
}

/** A BullMQ job's data. Its id is its batch's id. */
export interface Order extends StoredTask {
  readonly run: string;
}

export type Reply = { readonly id: string } & (Report | { readonly refusal: string });

/** The work that a worker does. A run and a worker meet only in a queue of the same name. */
export interface Service {
  readonly version: string;
  readonly name: string;
  /** What to add to `darwinfit worker` to offer it. */
  readonly flags: string;
}

/** A fitness is known by a hash of its file, so no job names code, and no worker answers with another function. */
export function serviceOf(fitness?: FitnessModule): Service {
  if (!fitness) return { version, name: `${version}-tune`, flags: "" };
  try {
    const path = fileURLToPath(fitness.module);
    const hash = hashOf(`${fitness.export}\n${readFileSync(path, "utf8").replaceAll("\r", "")}`).slice(0, 16);
    const named = fitness.export === "default" ? "" : ` --export ${fitness.export}`;
    return { version, name: `${version}-fitness-${hash}`, flags: ` --fitness ${basename(path)}${named}` };
  } catch (error) {
    throw new InputError(`The fitness module ${fitness.module} could not be read: ${messageOf(error)}`);
  }
}

import { InputError, messageOf } from "../core/errors.js";
import type { Outcome, Task } from "../evolve/evaluator.js";

/** An error as plain data: structured cloning would forget its name. */
export interface PackedError {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
}

export type PackedOutcome = { readonly result: unknown } | { readonly error: PackedError };

/** The outcomes of a batch's next jobs. The batch's last report also says how long it ran. */
export interface Report {
  readonly outcomes: PackedOutcome[];
  readonly milliseconds?: number;
}

/** A thread is sent its task once, and then one batch at a time. It drops a batch while `stop[0]` is set. */
export type ToThread = { readonly task: Task; readonly stop?: Int32Array } | { readonly jobs: unknown[] };
export type FromThread = Report | { readonly ready: true } | { readonly fatal: PackedError };

export function packError(error: unknown): PackedError {
  const { name, stack } = error instanceof Error ? error : { name: "Error", stack: undefined };
  return { name, message: messageOf(error), stack };
}

export function unpackError({ name, message, stack }: PackedError): Error {
  const error = name === "InputError" ? new InputError(message) : new Error(message);
  return Object.assign(error, { name, stack: stack ?? error.stack });
}

export function packOutcome(outcome: Exclude<Outcome<unknown>, { status: "cut" }>): PackedOutcome {
  return outcome.status === "failed" ? { error: packError(outcome.error) } : { result: outcome.result };
}

export function unpackOutcome(packed: PackedOutcome): Outcome<unknown> {
  return "error" in packed
    ? { status: "failed", error: unpackError(packed.error) }
    : { status: "complete", result: packed.result };
}

import { InputError, show } from "../core/errors.js";
import type { Identity } from "./journal.js";

/** Refuses to resume from `path` unless the identities agree, naming all that differs. */
export function checkIdentity(path: string, stored: Identity, given: Identity): void {
  const describe = (value: unknown) => (value === undefined ? "not set" : show(value));
  const differences = Object.keys({ ...stored, ...given })
    .filter((name) => JSON.stringify(stored[name]) !== JSON.stringify(given[name]))
    .map((name) => `${name} was ${describe(stored[name])} and is now ${describe(given[name])}`);
  if (differences.length === 0) return;
  throw new InputError(
    `Cannot resume from ${path}: ${differences.join("; ")}. Only the budget, the workers and the queue may change. Use the same data and options, or start a new run.`,
  );
}

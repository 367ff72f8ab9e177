import type { Journal } from "../evolve/journal.js";
import { createJournal } from "./journal.js";
import type { PackedOutcome } from "./protocol.js";

/** A journal that lasts as long as it is held, also past `close`, so that a later run can continue an earlier one. */
export function memoryJournal(): Journal {
  const outcomes = new Map<string, PackedOutcome>();
  return createJournal({
    find: (keys) => keys.map((key) => outcomes.get(key)),
    record: (key, outcome) => outcomes.set(key, outcome),
    close() {},
  });
}

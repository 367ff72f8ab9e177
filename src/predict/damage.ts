import { InputError } from "../core/errors.js";

export function damaged(problem: string): InputError {
  return new InputError(`The model file is damaged: ${problem}. Restore it from a copy, or train it again.`);
}

/** Refuses a model file in which `condition` does not hold. */
export function ensure(condition: boolean, problem: string): asserts condition {
  if (!condition) throw damaged(problem);
}

export function ensureFinite(values: ArrayLike<number>, name: string): void {
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index])) throw damaged(`${name} are not all finite`);
  }
}

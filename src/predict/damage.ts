import { InputError } from "../core/errors.js";

export function damaged(problem: string): InputError {
  return new InputError(`The model file is damaged: ${problem}. Restore it from a copy, or train it again.`);
}

/** Refuses a model file in which `condition` does not hold. */
export function ensure(condition: boolean, problem: string): asserts condition {
  if (!condition) throw damaged(problem);
}

/** Three native searches are quicker than one loop that has not warmed up. */
export function ensureFinite(values: Float32Array | Float64Array, name: string): void {
  if ([Number.NaN, Infinity, -Infinity].some((value) => values.includes(value)))
    throw damaged(`${name} are not all finite`);
}

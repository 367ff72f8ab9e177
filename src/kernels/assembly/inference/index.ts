export { activate } from "./activate";
export { tableAddress } from "./exponential";
export { applyLayer } from "./layer";

/** The memory starts larger than the static data needs, and the rest is the caller's. */
export function firstFreeAddress(): usize {
  return (__heap_base + 63) & ~63;
}

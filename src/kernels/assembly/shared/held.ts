const slot = memory.data(16, 16);

/**
 * The same vector, for use in a loop. V8 builds a literal, and repeats arithmetic written before a loop, in every
 * turn, but keeps a vector that came from memory in a register.
 */
export function held(value: v128): v128 {
  v128.store(slot, value);
  return v128.load(slot);
}

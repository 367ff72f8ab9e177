const slot = memory.data(16, 16);

/** V8 builds a literal vector anew in every turn of a loop, but keeps one that came from memory in a register. */
export function held(literal: v128): v128 {
  v128.store(slot, literal);
  return v128.load(slot);
}

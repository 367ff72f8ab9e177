/**
 * For a hot loop over scratch arrays that `create` closes over. V8 compiles the arrays of a closure that is made only
 * once as constants, which takes a third of the instructions for each access. So `least` should suffice for nearly all
 * models: a larger need makes a second closure, which is right but slower. Room that is not touched costs no memory.
 * A function must take the arrays into variables before its loop, and find its numbers in the closure too: a bundler
 * turns a module's constants into variables. The hottest loop belongs in a small function that is called often, as
 * code that is compiled in the middle of a long call has no such constants.
 */
export function withRoom<Worker>(least: number, create: (room: number) => Worker): (need: number) => Worker {
  let room = -1;
  let worker: Worker;
  return (need) => {
    if (need > room) {
      room = Math.max(least, 2 ** Math.ceil(Math.log2(need)));
      worker = create(room);
    }
    return worker;
  };
}

// Fitness functions for worker threads to import. Those that misbehave do so for x = 3, and log each such try.
import { appendFileSync, readFileSync } from "node:fs";
import { threadId } from "node:worker_threads";

export const distance = ({ x }) => Math.abs(x - 1);

export const thread = () => new Promise((resolve) => setTimeout(resolve, 40, threadId));

export function throws() {
  throw Object.assign(new Error("no luck"), { name: "OddError" });
}

function misbehaving(misbehave) {
  return ({ x, log }) => {
    if (x !== 3) return x;
    appendFileSync(log, "x");
    return misbehave(readFileSync(log).length) ?? x;
  };
}

export const exits = misbehaving(() => process.exit(1));
export const exitsOnce = misbehaving((tries) => (tries === 1 ? process.exit(1) : undefined));
export const hangs = misbehaving(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0));
export const exhaustsMemory = misbehaving(() => new ArrayBuffer(2 ** 50));
export const throwsLater = misbehaving(
  () =>
    new Promise(() =>
      setTimeout(() => {
        throw new Error("from a timer");
      }),
    ),
);

import { constants } from "node:os";

/** Under npm or npx one Ctrl-C arrives twice: from the terminal, and passed on by the parent. */
const echoMilliseconds = 50;

/** A signal that the first Ctrl-C (or SIGTERM) aborts, after `onFirst`. The second ends the process at once. */
export function stopOnInterrupt(onFirst: () => void): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => {
      first ??= performance.now();
      if (performance.now() - first > echoMilliseconds) process.exit(128 + constants.signals[name]);
      if (controller.signal.aborted) return;
      onFirst();
      controller.abort();
    });
  }
  return controller.signal;
}

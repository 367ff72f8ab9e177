/** Under npm or npx one Ctrl-C arrives twice: from the terminal, and passed on by the parent. */
const echoMilliseconds = 50;

const signalNames = ["SIGINT", "SIGTERM"] as const;

/** A signal that the first Ctrl-C (or SIGTERM) aborts, after `onFirst`. The second ends the process at once. */
export function stopOnInterrupt(onFirst: () => void): AbortSignal {
  const controller = new AbortController();
  let isHeard = false;
  const hear = () => {
    if (!isHeard) setTimeout(stop, echoMilliseconds);
    isHeard = true;
  };
  const stop = () => {
    // With no listener the system ends the process, even while this thread is busy saving.
    for (const name of signalNames) process.off(name, hear);
    onFirst();
    controller.abort();
  };
  for (const name of signalNames) process.on(name, hear);
  return controller.signal;
}

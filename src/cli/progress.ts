import type { Progress } from "../tune/trial.js";
import { printNotices } from "./reading.js";

export interface ProgressDisplay {
  onProgress(progress: Progress): void;
  onNotice(message: string): void;
  stop(): void;
}

/** A live bar on a terminal, and elsewhere only notices. */
export async function openProgress(): Promise<ProgressDisplay> {
  if (!process.stderr.isTTY)
    return { onProgress() {}, onNotice: (message) => printNotices([message]), stop() {} };
  const { default: bars } = await import("cli-progress");
  const format = "{bar} {percentage}% | {status}";
  const bar = new bars.SingleBar(
    { format, barsize: 20, clearOnComplete: true, gracefulExit: false, linewrap: true },
    bars.Presets.shades_classic,
  );
  let state = { share: 0, status: "starting" };
  const start = () => bar.start(1, state.share, state);
  start();
  return {
    onProgress({ share, metric, best, history }) {
      const leader = best ? ` | best selection ${metric} ${best.score?.toFixed(4)} (${best.family})` : "";
      state = { share, status: `${history.length} trials${leader}` };
      bar.update(share, state);
    },
    onNotice(message) {
      bar.stop();
      printNotices([message]);
      start();
    },
    stop: () => bar.stop(),
  };
}

import { counted } from "../core/wording.js";
import { createTune } from "../entries/tuning.js";
import { loadPlotter } from "../report/plots/load.js";
import { memoryJournal } from "../run/memory-journal.js";
import { webPlatform } from "../run/web/platform.js";
import type { TuneOptions } from "../tune/options.js";
import type { Progress } from "../tune/trial.js";
import { element, fill, hide, reveal, showingErrors } from "./dom.js";
import { showEvolution } from "./evolution.js";
import { showResult } from "./result.js";

const millisecondsPerDrawing = 200;
const fewestMoreTrials = 40;

function lockEarlierSteps(isLocked: boolean): void {
  for (const id of ["reading", "choices"]) element<HTMLFieldSetElement>(id).disabled = isLocked;
}

/** Step 3: one search, which can be stopped and continued any number of times. */
export class Search {
  readonly #options: TuneOptions;
  readonly #fileName: string;
  /** Continuing runs the search again with a larger budget; this answers at once what was fitted before. */
  readonly #journal = memoryJournal();
  #trials = 0;
  #running?: AbortController;

  constructor(options: TuneOptions, fileName: string) {
    this.#options = options;
    this.#fileName = fileName;
  }

  start(): void {
    element("toggle").onclick = () => (this.#running ? this.#running.abort() : this.#run());
    fill("evolution");
    this.#run();
    reveal("search");
  }

  async #run(): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    signal.onabort = () => fill("search-status", "Stopping, and keeping the best model so far…");
    lockEarlierSteps(true);
    hide("result");
    fill("toggle", "Stop");
    fill("search-status", "Searching…");
    element("progress").removeAttribute("value");
    await showingErrors("search-error", () =>
      this.#tune(signal).catch((error) => {
        const wasStopped = error === signal.reason;
        fill("search-status", wasStopped && "Stopped before there was a model.");
        element<HTMLProgressElement>("progress").value = 0;
        if (!wasStopped) throw error;
      }),
    );
    this.#running = undefined;
    lockEarlierSteps(false);
    fill("toggle", "Continue searching");
  }

  async #tune(signal: AbortSignal): Promise<void> {
    const plot = await loadPlotter();
    const before = this.#trials;
    let drawnAt = -Infinity;
    let latest: Progress | undefined;
    const onProgress = (progress: Progress) => {
      latest = progress;
      if (progress.history.length <= before || performance.now() - drawnAt < millisecondsPerDrawing) return;
      showEvolution(plot, progress);
      drawnAt = performance.now();
    };
    const trials = before === 0 ? undefined : before + Math.max(before, fewestMoreTrials);
    const tune = createTune({ ...webPlatform, openJournal: async () => this.#journal });
    const result = await tune({ ...this.#options, trials, signal, onProgress });
    this.#trials = result.trials;
    if (latest) showEvolution(plot, signal.aborted ? latest : { ...latest, share: 1 });
    await showResult(result, this.#fileName);
    fill(
      "search-status",
      `${signal.aborted ? "Stopped" : "Finished"} after ${counted(result.trials, "candidate")}. The model is below.`,
    );
  }
}

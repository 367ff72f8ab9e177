import { InputError } from "../core/errors.js";
import type { Checkpoint } from "./checkpoint.js";
import type { Fitness } from "./individual.js";
import type { Platform } from "./platform.js";
import type { Search, Snapshot } from "./search.js";

/** The asked genomes' fitness so far. */
export type Results = (Fitness | undefined)[];

interface Saved extends Snapshot {
  readonly results: Results;
}

/** A save is followed by a pause this many times as long, which holds saving near 1% of the run. */
const restFactor = 100;
const shortestRest = 100;

/** Saves a search, with the finished part of its current generation, as often as is cheap. */
export class Saver {
  readonly #checkpoint: Checkpoint<Saved>;
  readonly #search: Search;
  readonly #identity: Saved["identity"];
  #writing?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #nextWrite = performance.now() + shortestRest;
  #failure?: unknown;
  #results: Results = [];

  private constructor(checkpoint: Checkpoint<Saved>, search: Search) {
    this.#checkpoint = checkpoint;
    this.#search = search;
    this.#identity = search.identity();
  }

  /** Takes the folder and, if it holds a run, puts that run's state into the search. */
  static async open(platform: Platform, folder: string, resume: boolean, search: Search) {
    if (!platform.openCheckpoint) {
      throw new InputError(
        "A checkpoint needs a file system. In a browser, use createEvolution and its snapshot.",
      );
    }
    const checkpoint = await platform.openCheckpoint<Saved>(folder);
    try {
      const saver = new Saver(checkpoint, search);
      const saved = await checkpoint.load();
      if (saved && !resume) {
        throw new InputError(
          `${folder} holds an earlier run. Set resume: true to continue it, or choose another folder.`,
        );
      }
      if (saved) search.restore(saved, folder);
      return { saver, results: saved?.results ?? [] };
    } catch (error) {
      checkpoint.close();
      throw error;
    }
  }

  /** Notes that there is new work to save. It throws if an earlier save failed. */
  changed(results: Results): void {
    if (this.#failure) throw this.#failure;
    this.#results = results;
    this.#timer ??= setTimeout(
      () => {
        this.#writing = this.#write().catch((error) => {
          this.#failure = error;
        });
      },
      Math.max(0, this.#nextWrite - performance.now()),
    );
  }

  /** Saves what is unsaved and gives up the folder. */
  async close(): Promise<void> {
    try {
      clearTimeout(this.#timer);
      await this.#writing;
      if (this.#failure) throw this.#failure;
      if (this.#timer !== undefined) await this.#write();
    } finally {
      this.#checkpoint.close();
    }
  }

  async #write(): Promise<void> {
    const start = performance.now();
    this.#timer = undefined;
    await this.#checkpoint.save({
      identity: this.#identity,
      state: this.#search.state,
      results: this.#results,
    });
    const end = performance.now();
    this.#nextWrite = end + Math.max(shortestRest, restFactor * (end - start));
  }
}

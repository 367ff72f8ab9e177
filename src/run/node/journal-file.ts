import { closeSync, existsSync, openSync, truncateSync, writeFileSync } from "node:fs";
import { checkIdentity } from "../../evolve/identity.js";
import type { Identity } from "../../evolve/journal.js";
import type { JournalStore } from "../journal.js";
import type { PackedOutcome } from "../protocol.js";
import { replaceFiles, writingTo } from "./files.js";
import { readFrame, toFrame } from "./frames.js";
import { firstFrame, readFirstFrame } from "./saved-file.js";

export const journalName = "checkpoint.journal";

type Entries = Map<string, PackedOutcome>;

/** The most finished work that a kill can lose. */
const flushMilliseconds = 100;

/** A run's identity, followed by frames of finished jobs. It only grows, so a kill can harm only its last frame. */
export class JournalFile implements JournalStore {
  readonly #path: string;
  readonly #identity: Identity;
  /** Where each job of earlier runs is recorded. Their outcomes stay on the disk until they are asked for. */
  readonly #starts = new Map<string, number>();
  #lastRead?: { start: number; entries?: Entries };
  #file?: number;
  #unwritten: Entries = new Map();
  #timer?: NodeJS.Timeout;
  /** A write that failed. Nothing more is appended behind it, and the run ends with it. */
  #failure?: unknown;

  /** Without `resume`, an earlier journal is replaced, but only once there is something to record. */
  constructor(path: string, identity: Identity, resume: boolean) {
    this.#path = path;
    this.#identity = identity;
    if (!resume || !existsSync(path)) return;
    try {
      this.#index(this.#open());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The number of jobs that earlier runs finished. */
  get size(): number {
    return this.#starts.size;
  }

  find(keys: readonly string[]): (PackedOutcome | undefined)[] {
    const found = new Array<PackedOutcome | undefined>(keys.length);
    const known = keys.flatMap((key, index) => {
      const start = this.#starts.get(key);
      return start === undefined ? [] : { key, index, start };
    });
    // In the file's order, each frame is read once.
    for (const { key, index, start } of known.sort((first, second) => first.start - second.start)) {
      if (this.#lastRead?.start !== start)
        this.#lastRead = { start, entries: readFrame<Entries>(this.#file as number, start)?.value };
      found[index] = this.#lastRead.entries?.get(key);
    }
    return found;
  }

  record(key: string, outcome: PackedOutcome): void {
    if (this.#failure) throw this.#failure;
    this.#unwritten.set(key, outcome);
    this.#timer ??= setTimeout(() => this.#flush(), flushMilliseconds);
  }

  close(): void {
    this.#flush();
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
    if (this.#failure) throw this.#failure;
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unwritten.size === 0) return;
    try {
      if (this.#file === undefined) replaceFiles([[this.#path, firstFrame("journal", this.#identity)]]);
      const file = this.#file ?? this.#open();
      for (const bytes of toFrame(this.#unwritten)) writingTo(this.#path, () => writeFileSync(file, bytes));
    } catch (error) {
      this.#failure = error;
    }
    this.#unwritten = new Map();
  }

  #open(): number {
    this.#file = writingTo(this.#path, () => openSync(this.#path, "a+"));
    return this.#file;
  }

  #index(file: number): void {
    let { content, end } = readFirstFrame<Identity>("journal", file, this.#path);
    checkIdentity(this.#path, content, this.#identity);
    for (let frame = readFrame<Entries>(file, end); frame; frame = readFrame<Entries>(file, end)) {
      for (const key of frame.value.keys()) this.#starts.set(key, end);
      end = frame.end;
    }
    truncateSync(this.#path, end);
  }
}

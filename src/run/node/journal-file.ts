import { closeSync, existsSync, openSync, truncateSync, writeFileSync } from "node:fs";
import { checkIdentity } from "../../evolve/identity.js";
import type { Identity } from "../../evolve/journal.js";
import type { PackedOutcome } from "../protocol.js";
import { replaceFiles, writingTo } from "./files.js";
import { readFrame, toFrame } from "./frames.js";
import { firstFrame, readFirstFrame } from "./saved-file.js";

export type Entries = Map<string, PackedOutcome>;

/** A run's identity, followed by frames of finished jobs. It only grows, so a kill can harm only its last frame. */
export class JournalFile {
  readonly #path: string;
  readonly #identity: Identity;
  /** Where each job of earlier runs is recorded. Their outcomes stay on the disk until they are asked for. */
  readonly #starts = new Map<string, number>();
  #lastRead?: { start: number; entries?: Entries };
  #file?: number;

  /** Without `resume`, an earlier journal is replaced, but only once there is something to record. */
  constructor(path: string, identity: Identity, resume: boolean) {
    this.#path = path;
    this.#identity = structuredClone(identity);
    if (!resume || !existsSync(path)) return;
    try {
      this.#index(this.#open());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get size(): number {
    return this.#starts.size;
  }

  find(key: string): PackedOutcome | undefined {
    const start = this.#starts.get(key);
    if (start === undefined) return undefined;
    if (this.#lastRead?.start !== start)
      this.#lastRead = { start, entries: readFrame<Entries>(this.#file as number, start)?.value };
    return this.#lastRead.entries?.get(key);
  }

  /** Looking keys up in the order of their places reads each frame once. */
  placeOf(key: string): number {
    return this.#starts.get(key) ?? -1;
  }

  append(entries: Entries): void {
    if (this.#file === undefined) replaceFiles([[this.#path, firstFrame("journal", this.#identity)]]);
    const file = this.#file ?? this.#open();
    for (const bytes of toFrame(entries)) writingTo(this.#path, () => writeFileSync(file, bytes));
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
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

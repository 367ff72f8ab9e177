import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import type { OpenJournal } from "../evolve/journal.js";
import { createJournal } from "../run/journal.js";
import { draftOf, replaceFiles, writingTo } from "../run/node/files.js";
import { lockFolder } from "../run/node/folder-lock.js";
import { JournalFile, journalName } from "../run/node/journal-file.js";

const runsFolder = "darwinfit-runs";
const resultNames = ["model.json", "result.json", "trials.csv", "report.html"] as const;
const probeBytes = 2 ** 18;

export interface RunFolderOptions {
  readonly out?: string;
  readonly overwrite?: boolean;
  readonly resume?: boolean;
  onNotice?(message: string): void;
}

export interface RunFolder {
  readonly path: string;
  readonly openJournal: OpenJournal;
  /** Replaces the folder's results: all of them, or none if the disk fills up. */
  writeResults(files: Partial<Record<(typeof resultNames)[number], string>>): void;
  /** Unlocks the folder, and removes it if this run made it and wrote nothing. */
  close(): void;
}

function newRunPath(): string {
  const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const stamp = localTime.toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "");
  for (let number = 1; ; number++) {
    const path = join(runsFolder, number === 1 ? stamp : `${stamp}_${number}`);
    // Making the folder claims the name, also against a run that starts in the same second.
    if (writingTo(path, () => mkdirSync(path, { recursive: true })) !== undefined) return path;
  }
}

function latestRunPath(): string {
  const names = existsSync(runsFolder) ? readdirSync(runsFolder).sort() : [];
  const latest = names.findLast((name) => existsSync(join(runsFolder, name, journalName)));
  if (latest !== undefined) return join(runsFolder, latest);
  throw new InputError(`There is no run to resume in ${runsFolder}. Name the run's folder with --out.`);
}

function checkContents(path: string, { overwrite, resume }: RunFolderOptions): void {
  const present = [...resultNames, journalName].filter((name) => existsSync(join(path, name)));
  const folder = present.find((name) => statSync(join(path, name)).isDirectory());
  if (folder)
    throw new InputError(
      `${join(path, folder)} is a folder, where a run writes a file. Choose another --out.`,
    );
  const canResume = present.includes(journalName);
  if (present.length === 0 || overwrite || (resume && canResume)) return;
  const advice = canResume ? "Add --resume to continue its search, or" : "It has no search to resume. Add";
  throw new InputError(
    `${path} already holds a run (${present.join(", ")}). ${advice} --overwrite to replace it, or choose another --out.`,
  );
}

/** Finds a full disk before the search does. */
function checkRoom(path: string): void {
  const probe = draftOf(join(path, journalName));
  try {
    writingTo(path, () => writeFileSync(probe, Buffer.alloc(probeBytes)));
  } finally {
    rmSync(probe, { force: true });
  }
}

function removeIfEmpty(path: string, keep: string): void {
  for (
    let folder = resolve(path);
    folder !== keep && readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    rmdirSync(folder);
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

/** Makes or reopens the folder of a run, and locks it. Nothing in it changes until the run has something to write. */
export async function openRunFolder(options: RunFolderOptions): Promise<RunFolder> {
  const { out, overwrite = false, resume = false, onNotice } = options;
  if (out === "") throw new InputError("--out is empty. Name a folder, such as run.");
  if (overwrite && resume)
    throw new InputError("Give --overwrite to start again or --resume to continue, not both.");
  const existing = nearestExisting(resolve(out ?? runsFolder));
  const path = out ?? (resume ? latestRunPath() : newRunPath());
  writingTo(path, () => mkdirSync(path, { recursive: true }));
  const unlock = await lockFolder(path);
  const close = () => {
    unlock();
    if (existsSync(path)) removeIfEmpty(path, existing);
  };
  try {
    checkContents(path, options);
    checkRoom(path);
  } catch (error) {
    close();
    throw error;
  }
  const journalPath = join(path, journalName);
  let isSearch = false;
  return {
    path,
    close,
    async openJournal(identity) {
      isSearch = true;
      const file = new JournalFile(journalPath, identity, resume);
      if (resume) onNotice?.(`Resuming ${path}, which holds ${file.size} finished jobs.`);
      return createJournal(file);
    },
    writeResults(files) {
      replaceFiles(Object.entries(files).map(([name, text]) => [join(path, name), text]));
      if (isSearch || !existsSync(journalPath)) return;
      // A model trained without a search has replaced a search's results, so what is left of that one would mislead.
      for (const name of [journalName, ...resultNames]) {
        if (!(name in files)) rmSync(join(path, name), { force: true });
      }
    },
  };
}

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Identity, Journal } from "../../evolve/journal.js";
import { createJournal } from "../journal.js";
import { writingTo } from "./files.js";
import { lockFolder } from "./folder-lock.js";
import { JournalFile, journalName } from "./journal-file.js";

/** Locks a folder and keeps a search's journal in it, until the journal is closed. */
export async function openJournalFolder(
  identity: Identity,
  folder: string,
  resume: boolean,
): Promise<Journal> {
  writingTo(folder, () => mkdirSync(folder, { recursive: true }));
  const unlock = await lockFolder(folder);
  try {
    const path = join(folder, journalName);
    if (!resume && existsSync(path)) {
      throw new InputError(
        `${folder} holds an earlier run. Set resume: true to continue it, or choose another folder.`,
      );
    }
    const journal = createJournal(new JournalFile(path, identity, resume));
    const close = () => {
      try {
        journal.close();
      } finally {
        unlock();
      }
    };
    return { ...journal, close };
  } catch (error) {
    unlock();
    throw error;
  }
}

import { InputError } from "../../core/errors.js";
import { version } from "../../core/version.js";
import { readFrame, toFrame } from "./frames.js";

const formatVersion = 1;

type Kind = "checkpoint" | "journal";

/** The first frame of a file that a run resumes from. */
export function firstFrame(kind: Kind, content: unknown): Buffer {
  return Buffer.concat(toFrame({ kind, formatVersion, version, content }));
}

/** Any release may have written the file, as long as its format is known. */
export function readFirstFrame<Content>(
  kind: Kind,
  file: number,
  path: string,
): { content: Content; end: number } {
  const frame = readFrame<{ kind: Kind; formatVersion: number; version: string; content: Content }>(file, 0);
  if (frame?.value.kind !== kind) {
    throw new InputError(
      `Cannot resume from ${path}: it is damaged, or is no darwinfit ${kind}. Start a new run.`,
    );
  }
  const { value, end } = frame;
  if (value.formatVersion !== formatVersion) {
    throw new InputError(
      `Cannot resume from ${path}: darwinfit ${value.version} wrote it, in a format that ${version} does not know. Upgrade, or start a new run.`,
    );
  }
  return { content: value.content, end };
}

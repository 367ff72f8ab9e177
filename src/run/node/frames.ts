import { fstatSync, readSync } from "node:fs";
import { deserialize, serialize } from "./bytes.js";

// A frame is its payload's length (4 bytes), a checksum (4 bytes) and the payload: one serialised value.
const headBytes = 8;

/** FNV-1a over words: enough to notice a torn or damaged write, at a fraction of a hash's cost. */
function checksum(payload: Uint8Array): number {
  const view = new DataView(payload.buffer, payload.byteOffset, payload.length);
  let state = 0x811c9dc5;
  let at = 0;
  for (; at + 4 <= payload.length; at += 4) state = Math.imul(state ^ view.getInt32(at, true), 0x01000193);
  for (; at < payload.length; at++) state = Math.imul(state ^ payload[at], 0x01000193);
  return state;
}

export function toFrame(value: unknown): [head: Buffer, payload: Buffer] {
  const payload = serialize(value);
  const head = Buffer.alloc(headBytes);
  head.writeUInt32LE(payload.length, 0);
  head.writeInt32LE(checksum(payload), 4);
  return [head, payload];
}

/** The frame at `start` of an open file, and where it ends; nothing if it is cut short or damaged. */
export function readFrame<Value>(file: number, start: number): { value: Value; end: number } | undefined {
  const head = Buffer.alloc(headBytes);
  readSync(file, head, 0, headBytes, start);
  const length = head.readUInt32LE(0);
  const end = start + headBytes + length;
  if (end > fstatSync(file).size) return undefined;
  const payload = Buffer.allocUnsafe(length);
  readSync(file, payload, 0, length, start + headBytes);
  return checksum(payload) === head.readInt32LE(4) ? { value: deserialize(payload), end } : undefined;
}

// Node's builds take this in place of ../base64.ts, whose loops are slow until the engine has warmed up.

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** Buffer's decoder skips over damaged text, which then gives too few bytes. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(Buffer.byteLength(text, "base64"));
  if (Buffer.from(bytes.buffer).write(text, "base64") < bytes.length)
    throw new Error("The text is not base64.");
  return bytes;
}

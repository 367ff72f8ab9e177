// Node's builds take this in place of ../base64.ts, whose loops are slow until the engine has warmed up.

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
}

/** `atob` refuses damaged text, which Buffer's own decoder would skip over. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  Buffer.from(bytes.buffer).write(binary, "latin1");
  return bytes;
}

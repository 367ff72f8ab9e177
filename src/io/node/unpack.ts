// Node's builds take this in place of ../unpack.ts. A DecompressionStream refuses a file of several gzip members,
// which is what appending to one, or bgzip, writes.
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { type Chunks, chunkBytes } from "../bytes.js";

export function unpack(chunks: Chunks): Chunks {
  // An error on either side reaches whoever reads the result.
  return pipeline(chunks, createGunzip({ chunkSize: chunkBytes }), () => {});
}

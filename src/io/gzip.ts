import { type Chunks, readAs } from "./bytes.js";
import { checkExpansion } from "./limits.js";
import { unpack } from "./unpack.js";

/** Unpacks a file, and refuses one that is damaged or grows out of all proportion. */
export async function* gunzip(chunks: Chunks): Chunks {
  let packedBytes = 0;
  async function* counted() {
    for await (const chunk of chunks) {
      packedBytes += chunk.length;
      yield chunk;
    }
  }
  const output = unpack(counted())[Symbol.asyncIterator]();
  try {
    for (let unpackedBytes = 0; ;) {
      const next = await readAs("gzip", () => output.next());
      if (next.done) return;
      unpackedBytes += next.value.length;
      checkExpansion(packedBytes, unpackedBytes);
      yield next.value;
    }
  } finally {
    await output.return?.();
  }
}

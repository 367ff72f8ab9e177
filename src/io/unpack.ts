import { type Chunks, fromStream } from "./bytes.js";

/** The contents of a gzip stream. */
export function unpack(chunks: Chunks): Chunks {
  const packed = chunks[Symbol.asyncIterator]();
  const input = new ReadableStream<BufferSource>({
    async pull(controller) {
      const next = await packed.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value as BufferSource);
    },
    cancel: async () => void (await packed.return?.()),
  });
  return fromStream(input.pipeThrough(new DecompressionStream("gzip")));
}

import { InputError, isInputError, messageOf, show } from "../core/errors.js";

export type Chunks = AsyncIterable<Uint8Array>;

/** A file's contents: a browser `File` or other `Blob`, its bytes, or a stream of them. */
export type ByteSource =
  Blob | ArrayBuffer | Uint8Array | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** Any larger, and V8 maps fresh pages for each chunk's text, which doubles the cost of decoding. */
export const chunkBytes = 2 ** 16;

export async function* fromStream(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A stream that failed rejects here again, with the error that is already on its way.
    await reader.cancel().catch(() => {});
  }
}

function piecesOf(source: ByteSource): Chunks | Uint8Array[] {
  if (source instanceof Uint8Array) return [source];
  if (source instanceof ArrayBuffer) return [new Uint8Array(source)];
  if (typeof source === "object" && source !== null) {
    if ("getReader" in source) return fromStream(source);
    if (Symbol.asyncIterator in source) return source;
    if ("stream" in source) return fromStream(source.stream());
  }
  throw new InputError(
    `readTable takes a File, bytes, a stream or, in Node, a path, but was given ${show(source)}. For rows in memory, use toTable.`,
  );
}

export async function* chunksOf(source: ByteSource): Chunks {
  for await (const piece of piecesOf(source)) {
    if (!(piece instanceof Uint8Array))
      throw new InputError(`A stream must give bytes, but gave ${show(piece)}.`);
    for (let start = 0; start < piece.length; start += chunkBytes)
      yield piece.subarray(start, start + chunkBytes);
  }
}

/** Reads ahead until `isEnough` holds or the stream ends, and returns those pieces and the whole stream. */
export async function peek<Piece>(
  stream: AsyncIterable<Piece>,
  isEnough: (head: readonly Piece[]) => boolean,
) {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Piece[] = [];
  let next: IteratorResult<Piece>;
  do {
    next = await iterator.next();
    if (!next.done) head.push(next.value);
  } while (!next.done && !isEnough(head));
  async function* all() {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, isWhole: next.done === true, all: all() };
}

export async function wholeBuffer(chunks: Chunks): Promise<ArrayBuffer> {
  const parts: BlobPart[] = [];
  for await (const chunk of chunks) parts.push(chunk as BlobPart);
  return new Blob(parts).arrayBuffer();
}

/** Runs a library over a file, and blames the file if it fails. */
export async function readAs<Result>(format: string, read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (isInputError(error) || (error instanceof Error && error.name === "AbortError")) throw error;
    throw new InputError(
      `The file cannot be read as ${format}: ${messageOf(error)}. Export or copy it again.`,
    );
  }
}

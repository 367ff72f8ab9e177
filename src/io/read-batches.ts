import { InputError } from "../core/errors.js";
import type { RawTable } from "../table/infer-table.js";
import { type ByteSource, type Chunks, chunksOf, peek } from "./bytes.js";

import type { Batching, ReadOptions } from "./options.js";
import { decode, notText } from "./text.js";

/** Under a comment or a code fence it is still JSON, to be refused as such and not read as CSV. */
const jsonStart = /^\s*((\/\/|```).*[\r\n]\s*)*(\{\s*["}]|\[\s*([{\]["]|-?\d+\s*,))/;

async function* watched(chunks: Chunks, { signal, onProgress }: ReadOptions): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    yield chunk;
    bytes += chunk.length;
    onProgress?.(bytes);
  }
}

/** The first four bytes, by which binary formats name themselves. */
async function withSignature(chunks: Chunks) {
  const start = (head: readonly Uint8Array[]) =>
    head.flatMap((chunk) => [...chunk.subarray(0, 4)]).slice(0, 4);
  const { head, all } = await peek(chunks, (head) => start(head).length === 4);
  return { signature: String.fromCharCode(...start(head)), all };
}

async function* readText(chunks: Chunks, options: ReadOptions & Batching): AsyncIterable<RawTable> {
  const { encoding = "UTF-8" } = options;
  const { head, all } = await peek(decode(chunks, encoding), () => true);
  const start = head[0].slice(0, 1000);
  if (/\0.\0.\0/s.test(start.replace(/\0{2,}/g, ""))) throw notText(encoding);
  yield* jsonStart.test(start)
    ? (await import("./json.js")).readJson(all, options)
    : (await import("./csv/read-csv.js")).readCsv(all, options);
}

/** Reads a file of any format as one or more tables with no types. The contents decide the format, not the name. */
export async function* readBatches(
  source: ByteSource,
  options: ReadOptions & Batching,
): AsyncIterable<RawTable> {
  const outer = await withSignature(watched(chunksOf(source), options));
  const { signature, all } = outer.signature.startsWith("\x1f\x8b")
    ? await withSignature((await import("./gzip.js")).gunzip(outer.all))
    : outer;
  if (signature === "PAR1") yield* (await import("./parquet.js")).readParquet(all, options);
  else if (signature === "PK\x03\x04") yield await (await import("./workbook.js")).readWorkbook(all, options);
  else if (signature === "\xd0\xcf\x11\xe0") {
    await all.return();
    throw new InputError("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.");
  } else yield* readText(all, options);
}

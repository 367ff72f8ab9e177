import { InputError, show } from "../core/errors.js";
import type { Chunks } from "./bytes.js";

const leastPiece = 8192;

export function notText(encoding: string): InputError {
  return new InputError(
    `The file is not ${encoding} text. Name its encoding, such as --encoding windows-1252 or --encoding utf-16le ` +
      "(encoding in the library), or save it as UTF-8.",
  );
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new InputError(
      `There is no encoding ${show(encoding)}. Give --encoding one such as utf-8, windows-1252 or utf-16le.`,
    );
  }
}

/** Text in pieces of a useful size, however small the chunks are. */
export async function* decode(chunks: Chunks, encoding: string): AsyncIterable<string> {
  const decoder = decoderFor(encoding);
  const isUtf8 = decoder.encoding === "utf-8";
  let isAtStart = true;
  const toText = (chunk?: Uint8Array) => {
    // Node decodes five times as fast outside streaming mode, which a chunk that ends in ASCII does not need.
    const stream = chunk !== undefined && !(isUtf8 && chunk[chunk.length - 1] < 0x80);
    try {
      const text = decoder.decode(chunk, { stream });
      if (!isAtStart) return text;
      isAtStart = text === "";
      return text.replace(/^\ufeff/, "");
    } catch {
      throw notText(encoding);
    }
  };
  let text = "";
  for await (const chunk of chunks) {
    text += toText(chunk);
    if (text.length < leastPiece) continue;
    yield text;
    text = "";
  }
  yield text + toText();
}

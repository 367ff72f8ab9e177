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
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(
      `There is no encoding ${show(encoding)}. Give --encoding one such as utf-8, windows-1252 or utf-16le.`,
    );
  }
}

/** Text in pieces of a useful size, however small the chunks are. */
export async function* decode(chunks: Chunks, encoding: string): AsyncIterable<string> {
  const decoder = decoderFor(encoding);
  const toText = (chunk?: Uint8Array) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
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

import * as v from "valibot";
import { text } from "./schemas.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Plain data for JSON. Typed arrays become base64 of their little-endian bytes: exact, small and quick to load. */
export function pack(value: unknown): Json {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).toBase64();
  if (Array.isArray(value)) return value.map(pack);
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value !== "object" || value === null) return value as Json;
  const defined = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(defined.map(([name, field]) => [name, pack(field)]));
}

/** The schema that reads a typed array back from what `pack` wrote. */
export function packed<Values>(type: new (buffer: ArrayBuffer) => Values): v.GenericSchema<unknown, Values> {
  const unpack = (base64: string) => {
    try {
      return new type(Uint8Array.fromBase64(base64).buffer);
    } catch {
      return undefined;
    }
  };
  return v.pipe(text, v.transform(unpack), v.custom<Values>(Boolean));
}

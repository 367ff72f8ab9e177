import { createHash } from "node:crypto";
import { Deserializer, Serializer } from "node:v8";

// Unlike v8.deserialize, the plain classes give each typed array a buffer of its own, as a message to a thread does.

export function serialize(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function deserialize<Value>(bytes: Uint8Array): Value {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

export const hashOf = (bytes: Uint8Array | string) => createHash("sha256").update(bytes).digest("hex");

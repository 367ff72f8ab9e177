export type { ByteSource } from "../io/bytes.js";
export type { ReadOptions } from "../io/options.js";
export { readTable } from "../io/read-table.js";
export * from "../table/index.js";

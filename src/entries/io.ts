export type { ByteSource } from "../io/bytes.js";
export { readTable } from "../io/node/read-table.js";
export type { ReadOptions } from "../io/options.js";
export * from "../table/index.js";

export type { ByteSource } from "../io/bytes.js";
export { readTable } from "../io/node/read-table.js";
export type { ReadOptions } from "../io/options.js";
export type { Column, ColumnType, Table } from "../predict/table.js";
export type { TableOptions } from "../table/infer-table.js";
export { type TableData, toTable } from "../table/to-table.js";

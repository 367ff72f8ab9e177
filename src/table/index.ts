export type { Explanation, Reason } from "../predict/explain.js";
export type { Column, ColumnType, Row, Table } from "../predict/table.js";
export { driftNotices } from "./drift-notices.js";
export type { TableOptions } from "./infer-table.js";
export { type TableData, toTable } from "./to-table.js";

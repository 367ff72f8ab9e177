export type { Column, ColumnType, Row, Table } from "../predict/table.js";
export type { TableOptions } from "./infer-table.js";
export { type TableData, toTable } from "./to-table.js";

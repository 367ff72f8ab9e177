import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { TypedCells } from "../table/cells.js";
import type { RawTable } from "../table/infer-table.js";
import { checkSize } from "../table/limits.js";
import { type Chunks, readAs, wholeBuffer } from "./bytes.js";
import { checkWholeSize } from "./limits.js";
import type { Batching } from "./options.js";

/** Reads a row group at a time, column by column. */
export async function* readParquet(chunks: Chunks, { batchCells }: Batching): AsyncIterable<RawTable> {
  const file = await wholeBuffer(chunks);
  const metadata = await readAs("Parquet", () => parquetMetadata(file));
  const names = await readAs("Parquet", () =>
    parquetSchema(metadata).children.map(({ element }) => element.name),
  );
  let cells = names.map(() => new TypedCells());
  let [firstRow, rowStart] = [0, 0];
  const takeBatch = (): RawTable => {
    const [offset, columns] = [
      firstRow,
      cells.map((column, index) => ({ name: names[index], cells: column.finish() })),
    ];
    cells = names.map(() => new TypedCells());
    firstRow = rowStart;
    return { rows: rowStart - offset, columns, notices: [], placeOf: (row) => `row ${offset + row + 1}` };
  };
  checkSize(batchCells === Infinity ? Number(metadata.num_rows) : 0, names.length);
  for (const group of metadata.row_groups) {
    if ((rowStart - firstRow) * names.length >= batchCells) yield takeBatch();
    const rowEnd = rowStart + Number(group.num_rows);
    checkSize(rowEnd - firstRow, names.length);
    for (const { meta_data } of group.columns)
      checkWholeSize(
        Number(meta_data?.total_uncompressed_size),
        "A column of a row group",
        "Write smaller row groups.",
      );
    for (const [index, name] of names.entries()) {
      await readAs("Parquet", async () => {
        const pieces: { rowStart: number; columnData: ArrayLike<unknown> }[] = [];
        await parquetRead({
          file,
          metadata,
          compressors,
          columns: [name],
          rowStart,
          rowEnd,
          onChunk: (piece) => pieces.push(piece),
        });
        for (const { columnData } of pieces.sort((first, second) => first.rowStart - second.rowStart))
          cells[index].addAll(columnData);
        if (cells[index].rows !== rowEnd - firstRow) throw new Error("its columns differ in length");
      });
    }
    rowStart = rowEnd;
  }
  yield takeBatch();
}

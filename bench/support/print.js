export const duration = (seconds) =>
  seconds >= 1 ? `${seconds.toFixed(2)} s` : `${Number((seconds * 1000).toPrecision(3))} ms`;

export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;

/** Prints rows (objects with the same keys) as a Markdown table, ready for docs/benchmarks.md. */
export function printTable(title, rows) {
  const names = Object.keys(rows[0]);
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => line(names.map((name) => row[name] ?? "")));
  console.log([`\n### ${title}\n`, line(names), line(names.map(() => "---")), ...body].join("\n"));
}

// `npm run docs` rewrites each learner's table in docs/learners.md from its family's declaration.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const page = "docs/learners.md";

const cell = (text) => text.replaceAll("|", "\\|");

function tableOf({ options }) {
  const rows = Object.entries(options).map(([name, option]) => {
    const cells = [
      `\`${name}\``,
      `\`${JSON.stringify(option.default)}\``,
      option.rule.expected,
      option.description,
    ];
    return `| ${cells.map(cell).join(" | ")} |\n`;
  });
  return `| Option | Default | Takes | Meaning |\n|---|---|---|---|\n${rows.join("")}`;
}

/** The page with a table after each family's marker. */
export function withOptionTables(text, families) {
  return families.reduce((result, family) => {
    const marker = `<!-- options: ${family.name} -->\n`;
    if (!result.includes(marker)) throw new Error(`${page} needs a section with the line ${marker}`);
    return result.replace(new RegExp(`${marker}(\\|.*\\n)*`), () => marker + tableOf(family));
  }, text);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const bundle = await build({
    entryPoints: ["src/models/families.ts"],
    bundle: true,
    format: "esm",
    write: false,
  });
  const { families } = await import(`data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`);
  writeFileSync(page, withOptionTables(readFileSync(page, "utf8"), families));
}

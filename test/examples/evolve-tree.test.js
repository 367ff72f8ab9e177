import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

const example = fileURLToPath(new URL("../../examples/c-evolve-tree.js", import.meta.url));

test("the tree example evolves far past the default tree, labels its two scores, and writes its plots", () => {
  const folder = scratchFolder();
  const output = execFileSync(process.execPath, [example], {
    cwd: folder,
    encoding: "utf8",
    env: { NO_COLOR: "1" },
  });
  const figure = (pattern) => Number(output.match(pattern)[1]);

  expect(figure(/Selection AUROC ([\d.]+),/)).toBeGreaterThan(figure(/default tree has ([\d.]+)/) + 0.1);
  expect(figure(/Test AUROC ([\d.]+)/)).toBeGreaterThan(figure(/tree: AUROC ([\d.]+)/) + 0.1);
  expect(output).toMatch(/^│ 20 /m);
  expect(output).toContain("minImpurityDecrease");
  for (const plot of ["roc", "evolution"])
    expect(readFileSync(`${folder}/examples/output/tree-${plot}.svg`, "utf8")).toMatch(/^<svg.*<path/s);
});

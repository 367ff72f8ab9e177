import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

const example = fileURLToPath(new URL("../../examples/a-rain.js", import.meta.url));
const spread = JSON.parse(readFileSync(new URL("../fixtures/rain.json", import.meta.url), "utf8"));

test("the rain example prints accuracies within scikit-learn's spread over seeds, and writes its plots", () => {
  const folder = scratchFolder();
  const output = execFileSync(process.execPath, [example], {
    cwd: folder,
    encoding: "utf8",
    env: { NO_COLOR: "1" },
  });

  for (const [name, expected] of Object.entries(spread)) {
    const label = name === "stopped early" ? "relu, scaled" : `'${name}'`;
    const [, train, test] = output.match(new RegExp(`${label}\\s+│ ([\\d.]+)\\s+│ ([\\d.]+)`));
    for (const [side, score] of Object.entries({ train, test })) {
      expect(Math.abs(score - expected[side].mean), `${name}, ${side}`).toBeLessThan(
        3 * expected[side].deviation,
      );
    }
  }
  expect(output).toMatch(/Chosen: layers [\d,]+ with alpha/);
  expect(output).toMatch(/precision[\s\S]*dry[\s\S]*rain[\s\S]*macro[\s\S]*weighted/i);
  expect(output).toContain("241 parameters");
  for (const plot of ["loss", "learning-curve"]) {
    expect(readFileSync(`${folder}/examples/output/rain-${plot}.svg`, "utf8")).toMatch(/^<svg.*<path/s);
  }
});

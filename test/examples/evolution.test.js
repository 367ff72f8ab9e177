import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

/** Runs an example, checks that it drew these plots, and returns what it printed. */
function run(name, plots = []) {
  const cwd = scratchFolder();
  const path = fileURLToPath(new URL(`../../examples/${name}.js`, import.meta.url));
  const output = execFileSync(process.execPath, [path], { cwd, encoding: "utf8", env: { NO_COLOR: "1" } });
  for (const plot of plots)
    expect(readFileSync(`${cwd}/examples/output/${plot}.svg`, "utf8")).toMatch(/^<svg.*<(path|circle)/s);
  return output;
}

/** The numbers in the row of a printed table. */
function row(output, label) {
  const cells = output.split("\n").map((line) => line.split("│").map((cell) => cell.trim()));
  return cells
    .find((line) => line[1] === label)
    .slice(2, -1)
    .map(Number);
}

test("the first example reaches a sum of 30", () => {
  expect(run("first-evolution")).toContain("5 + 5 + 5 + 5 + 5 + 5 = 30");
});

test("on two moons, evolved weights reach a median test accuracy of 0.95 and beat adam at its defaults", () => {
  const output = run("b-moons", ["moons-boundary", "moons-mutation-sizes", "moons-growth"]);
  const [, evolved] = row(output, "evolved, mutation size 0.2");
  expect(evolved).toBeGreaterThanOrEqual(0.95);
  expect(evolved).toBeGreaterThan(row(output, "adam at its defaults")[1]);
  expect(output).toMatch(/Evolving 13 weights.*Generation 150.*Gradients win from \d+ weights/s);
});

test("an evolved trader keeps its profit on a planted pattern, and loses it on a random walk", () => {
  const output = run("d-trading", ["trading-planted-pattern", "trading-random-walk"]);
  const luck = 40;
  const [, later, held] = row(output, "planted pattern");
  expect(later).toBeGreaterThan(Math.max(luck, held));
  const [earlyLuck, laterLuck] = row(output, "random walk");
  expect(earlyLuck).toBeGreaterThan(luck);
  expect(laterLuck).toBeLessThan(earlyLuck / 2);
});

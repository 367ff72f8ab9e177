import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { choice, evolve, integer, real } from "darwinfit/evolve";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";

const module = resolve("test/run/fitness.js");

const search = (exported, options) =>
  evolve({
    space: { x: real(-5, 5) },
    fitness: { module, export: exported },
    direction: "minimize",
    population: 20,
    generations: 5,
    workers: 2,
    ...options,
  });

/** Maximises x over 0..3 with a fitness that misbehaves at 3. */
async function searchPastTrouble(exported, options) {
  const log = join(scratchFolder(), "tries");
  const notices = [];
  const { best } = await search(exported, {
    space: { x: integer(0, 3), log: choice([log]) },
    direction: "maximize",
    onNotice: (notice) => notices.push(notice),
    ...options,
  });
  return { best: best.genes.x, tries: existsSync(log) ? readFileSync(log).length : 0, notices };
}

test("the number of workers never changes a result", async () => {
  const { hallOfFame, logbook } = await search("distance", { workers: 0 });
  for (const workers of [1, 3])
    expect(await search("distance", { workers })).toMatchObject({ hallOfFame, logbook });
});

test("jobs run on other threads, and on all of them", async () => {
  const { logbook } = await search("thread", { generations: 1 });
  expect(logbook.at(0).min).toBeGreaterThan(0);
  expect(logbook.at(0).max).toBeGreaterThan(logbook.at(0).min);
});

test("an error keeps its name and message across threads", async () => {
  await expect(search("throws")).rejects.toMatchObject({ name: "OddError", message: "no luck" });
});

test("a module or an export that is not there is refused by name", async () => {
  await expect(search("distanse")).rejects.toThrow(/has no function "distanse". It exports: distance/);
  await expect(search("", { fitness: { module: "nowhere.js", export: "f" } })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining("nowhere.js could not be loaded"),
  });
});

test.each(["exits", "throwsLater", "hangs", "exhaustsMemory"])(
  "a candidate that %s is tried twice and fails, and the run goes on",
  async (exported) => {
    const { best, tries, notices } = await searchPastTrouble(exported, { fitnessTimeout: 0.5 });
    expect({ best, tries }).toEqual({ best: 2, tries: 2 });
    expect(notices).toContainEqual(expect.stringContaining("A worker thread was replaced"));
  },
);

test("a candidate whose thread crashes once is scored on the second try", async () => {
  expect(await searchPastTrouble("exitsOnce")).toMatchObject({ best: 3, tries: 2 });
});

test("a signal ends the run while a fitness is stuck", async () => {
  const { best, tries } = await searchPastTrouble("hangs", { signal: AbortSignal.timeout(1000) });
  expect({ best, tries }).toEqual({ best: 2, tries: 1 });
});

test("threads start under --input-type, and the process ends by itself afterwards", () => {
  const script = `import { evolve, real } from "darwinfit/evolve";
    const fitness = { module: "test/run/fitness.js", export: "distance" };
    const { best } = await evolve({ space: { x: real(3, 3) }, fitness, direction: "minimize", generations: 1, workers: 2 });
    process.stdout.write(String(best.fitness));`;
  const flags = ["--input-type=module", "--max-old-space-size=500", "--eval", script];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8", timeout: 20_000 })).toBe("2");
});

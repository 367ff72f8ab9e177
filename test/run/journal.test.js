import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createJournal } from "../../src/run/journal.ts";
import { openCheckpoint } from "../../src/run/node/checkpoint.ts";
import { JournalFile } from "../../src/run/node/journal-file.ts";
import { scratchFolder } from "../support/scratch.js";

const identity = { data: "3f2a", seed: 0, models: ["tree"] };
const newPath = () => join(scratchFolder(), "file");

function outcomeOf(job) {
  if (job === "cut") return { status: "cut" };
  if (job === "bad") return { status: "failed", error: new RangeError("too deep") };
  return { status: "complete", result: { scores: Float32Array.of(job, Infinity), parts: "a model" } };
}

/** One run of `jobs` through the journal: its outcomes, and the jobs that really ran. */
async function run(path, jobs, { resume = true, given = identity, scope = "0" } = {}) {
  const ran = [];
  const journal = createJournal(new JournalFile(path, given, resume));
  const inner = {
    evaluate: async (jobs, { onOutcome }) =>
      jobs.map((job, index) => {
        ran.push(job);
        onOutcome(index, outcomeOf(job));
        return outcomeOf(job);
      }),
  };
  const heard = [];
  const outcomes = await journal
    .wrap(inner, scope)
    .evaluate(jobs, { onOutcome: (index) => heard.push(index) });
  journal.close();
  return { ran, outcomes, heard };
}

test("a resumed run repeats only what had not finished, and hears of every outcome", async () => {
  const path = newPath();
  await run(path, [1, "bad", "cut"]);
  const { ran, outcomes, heard } = await run(path, [2, 1, "bad", "cut"]);
  expect(ran).toEqual([2, "cut"]);
  expect(heard.toSorted()).toEqual([0, 1, 2, 3]);
  expect(outcomes[0]).toEqual(outcomeOf(2));
  expect(outcomes[1]).toEqual({ status: "complete", result: { scores: Float32Array.of(1, Infinity) } });
  expect(outcomes[2].error).toMatchObject({ name: "RangeError", message: "too deep" });
});

test("the same job in another scope is another job", async () => {
  const path = newPath();
  await run(path, [1]);
  expect((await run(path, [1], { scope: "1" })).ran).toEqual([1]);
});

test("a last write that is torn at any byte, or zeroed, is dropped and written again", async () => {
  const path = newPath();
  await run(path, [1]);
  const sound = readFileSync(path).length;
  await run(path, [2]);
  const whole = readFileSync(path);
  for (let length = sound; length < whole.length - 1; length++) {
    for (const torn of [whole.subarray(0, length), Buffer.from(whole).fill(0, length)]) {
      writeFileSync(path, torn);
      expect((await run(path, [1, 2])).ran).toEqual([2]);
      expect(readFileSync(path).equals(whole)).toBe(true);
    }
  }
});

test("other data or options are refused, naming each difference", async () => {
  const path = newPath();
  await run(path, [1]);
  await expect(run(path, [1], { given: { ...identity, seed: 4, folds: 3 } })).rejects.toThrow(
    /: seed was 0 and is now 4; folds was not set and is now 3\./,
  );
  expect((await run(path, [1])).ran).toEqual([]);
});

test("a new run replaces the old journal only once it has finished a job", async () => {
  const path = newPath();
  await run(path, [1]);
  await run(path, [], { resume: false });
  expect((await run(path, [1])).ran).toEqual([]);
  await run(path, [2], { resume: false });
  expect((await run(path, [1, 2])).ran).toEqual([1]);
});

test("a file that is no journal or checkpoint is refused and left as it is", async () => {
  const folder = scratchFolder();
  const path = join(folder, "checkpoint.bin");
  writeFileSync(path, "my notes");
  await expect(run(path, [1])).rejects.toThrow(/no darwinfit journal/);
  const checkpoint = await openCheckpoint(folder);
  await expect(checkpoint.load()).rejects.toThrow(/no darwinfit checkpoint/);
  checkpoint.close();
  expect(readFileSync(path, "utf8")).toBe("my notes");
});

test("a checkpoint returns Maps, typed arrays and infinities as they were saved", async () => {
  const checkpoint = await openCheckpoint(join(scratchFolder(), "new", "state"));
  expect(await checkpoint.load()).toBeUndefined();
  const state = { cache: new Map([["a", -Infinity]]), genome: Float64Array.of(0.1, Number.NaN) };
  await checkpoint.save(state);
  expect(await checkpoint.load()).toEqual(state);
  checkpoint.close();
});

test("two runs in one process cannot share a checkpoint's folder", async () => {
  const folder = scratchFolder();
  const first = await openCheckpoint(folder);
  await expect(openCheckpoint(folder)).rejects.toThrow(/in use by another run/);
  first.close();
  (await openCheckpoint(folder)).close();
});

import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openRunFolder } from "../../src/cli/run-folder.ts";
import { scratchFolder } from "../support/scratch.js";

function folderWith(files) {
  const out = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(out, name), text);
  return out;
}

const contents = (out) =>
  Object.fromEntries(readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]));

const search = { "model.json": "old", "trials.csv": "old", "checkpoint.journal": "old" };

test("a folder that holds a run is refused, and stays as it was", async () => {
  const out = folderWith(search);
  await expect(openRunFolder({ out })).rejects.toThrow(/already holds a run.*--resume.*--overwrite/);
  expect(contents(out)).toEqual(search);
});

test("results with no search behind them cannot be resumed", async () => {
  const out = folderWith({ "model.json": "old" });
  await expect(openRunFolder({ out, resume: true })).rejects.toThrow(/no search to resume/);
});

test("a run that fails before its results leaves the earlier run whole, even with --overwrite", async () => {
  const out = folderWith(search);
  const folder = await openRunFolder({ out, overwrite: true });
  await folder.openJournal({ seed: 0 });
  folder.close();
  expect(contents(out)).toEqual(search);
});

test("overwriting a search with one model removes the search's leftovers and nothing else", async () => {
  const out = folderWith({ ...search, "notes.txt": "mine" });
  const folder = await openRunFolder({ out, overwrite: true });
  folder.writeResults({ "model.json": "new" });
  folder.close();
  expect(contents(out)).toEqual({ "model.json": "new", "notes.txt": "mine" });
});

test("folders made for a run that wrote nothing are removed, but one that was there is kept", async () => {
  const parent = scratchFolder();
  (await openRunFolder({ out: join(parent, "a", "b") })).close();
  (await openRunFolder({ out: parent })).close();
  expect(existsSync(parent) && readdirSync(parent)).toEqual([]);
});

test("a folder that cannot be made is refused in words", async () => {
  const out = join(folderWith({ file: "" }), "file", "run");
  await expect(openRunFolder({ out })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(`Cannot write to ${out}`),
  });
});

test("the lock of a dead process does not block, even if its id is in use again", async () => {
  const out = folderWith({ [`.darwinfit-lock.${process.ppid}.1.a.${hostname()}`]: "" });
  (await openRunFolder({ out })).close();
  expect(contents(out)).toEqual({});
});

test("another machine's lock holds while it is kept fresh", async () => {
  const name = ".darwinfit-lock.7.1.a.elsewhere";
  const out = folderWith({ [name]: "" });
  await expect(openRunFolder({ out })).rejects.toThrow(/in use by another run \(process 7 on elsewhere\)/);
  utimesSync(join(out, name), 0, 0);
  (await openRunFolder({ out })).close();
  expect(contents(out)).toEqual({});
});

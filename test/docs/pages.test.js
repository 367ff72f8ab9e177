import { execFile } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { page as learnersPage, withOptionTables } from "../../scripts/option-tables.js";
import { families } from "../../src/models/families.ts";
import { scratchFolder } from "../support/scratch.js";

const inDocs = readdirSync("docs").filter((name) => name.endsWith(".md"));
const pages = ["README.md", "CONTRIBUTING.md", ...inDocs.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(page, "utf8");
const samples = pages.flatMap((page) =>
  [...textOf(page).matchAll(/^```js\n(.*?)^```/gms)].map(([, code], index) => ({
    page,
    number: index + 1,
    code,
  })),
);

test.each(samples)("sample $number of $page runs", async ({ code }) => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/darwinfit"), "junction");
  copyFileSync("examples/data/synthetic-churn.csv", join(folder, "churn.csv"));
  writeFileSync(join(folder, "sample.mjs"), code);
  const { stderr } = await promisify(execFile)(process.execPath, ["sample.mjs"], { cwd: folder });
  expect(stderr).toBe("");
});

test("every link leads to a file, and the README lists every page", () => {
  for (const page of pages) {
    const links = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) =>
      join(dirname(page), link),
    );
    expect(links.filter((link) => !existsSync(link))).toEqual([]);
  }
  expect(inDocs.filter((name) => !textOf("README.md").includes(`docs/${name}`))).toEqual([]);
});

test("the learners' option tables are as `npm run docs` writes them", () => {
  expect(textOf(learnersPage)).toBe(withOptionTables(textOf(learnersPage), families));
});

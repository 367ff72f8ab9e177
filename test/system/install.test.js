import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { churn, start } from "./support/command.js";

const root = mkdtempSync(join(tmpdir(), "darwinfit-"));
afterAll(() => rmSync(root, { recursive: true }));

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

function install(name, source) {
  const project = join(root, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  return project;
}

async function expectMainJobToRun(project) {
  const darwinfit = (...args) => start("npx", ["--no", "darwinfit", ...args], { cwd: project }).succeeded();
  const tuned = await darwinfit(
    "tune",
    churn,
    "--target",
    "churned",
    "--trials",
    30,
    "--workers",
    2,
    "--out",
    "run",
    "--json",
  );
  expect(JSON.parse(tuned.stdout).test.auroc).toBeGreaterThan(0.7);
  expect(readFileSync(join(project, "run/report.html"), "utf8")).toContain("<svg");
  const predicted = await darwinfit("predict", "run/model.json", churn);
  expect(predicted.stdout).toMatch(/^prediction,probability_/);
}

test("installed from a git URL, the package builds itself and runs the main job", async () => {
  const repository = join(root, "repository");
  const files = run(".", "git", "ls-files", "--cached", "--others", "--exclude-standard").trim().split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
  await expectMainJobToRun(install("from-git", `git+${pathToFileURL(repository)}`));
});

describe("installed from the packed tarball", () => {
  let project;
  beforeAll(() => {
    const tarball = run(".", "npm", "pack", "--silent", "--pack-destination", root).trim().split("\n").at(-1);
    project = install("from-tarball", join(root, tarball));
    cpSync("test/system/support/page", project, { recursive: true });
    cpSync(churn, join(project, "public/churn.csv"));
  });

  test("the main job runs", () => expectMainJobToRun(project));

  test("a queue asks for its two optional packages", async () => {
    const worker = start("npx", ["--no", "darwinfit", "worker", "--queue", "redis://127.0.0.1:1"], {
      cwd: project,
    });
    expect(await worker.ended).toBe(2);
    expect(worker.stderr).toContain("npm install bullmq ioredis");
  });

  const servers = {
    dev: async (config) => (await createServer(config)).listen(),
    build: (config) => build(config).then(() => preview(config)),
  };

  test.each(Object.keys(servers))("a page trains on Web Workers under Vite %s", async (mode) => {
    const address = { host: "127.0.0.1", port: 0 };
    const server = await servers[mode]({
      root: project,
      logLevel: "warn",
      server: address,
      preview: address,
    });
    onTestFinished(() => server.close());
    const browser = await chromium.launch({ executablePath: run(".", "which", "chromium").trim() });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const workers = [];
    page.on("worker", (worker) => workers.push(worker));
    await page.goto(server.resolvedUrls.local[0]);
    const found = JSON.parse(await page.locator("output:not(:empty)").textContent({ timeout: 120_000 }));

    expect(found.error).toBeUndefined();
    expect(found.isolated).toBe(false);
    expect(workers.length).toBeGreaterThanOrEqual(4);
    expect(found.auroc).toBeGreaterThan(0.7);
    expect(found.modelOnWorkers).toBe(found.modelOnPage);
    expect(found.evolved).toBeCloseTo(1, 1);
    expect(found.secondsToStop).toBeLessThan(5);
  });
});

import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { randomStream } from "darwinfit";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { cli, darwinfit, modelIn, start, tuneArguments, until } from "./support/command.js";

const trials = 24;
const endless = 1_000_000;

const journalIn = (out) => join(out, "checkpoint.journal");
const journalBytes = (out) => (existsSync(journalIn(out)) ? statSync(journalIn(out)).size : 0);
const tune = (out, trials, ...flags) => darwinfit([...tuneArguments(out, trials), ...flags]);

let unbroken;
async function unbrokenRun() {
  if (!unbroken) {
    const out = scratchFolder();
    const began = performance.now();
    await tune(out, trials).succeeded();
    unbroken = {
      milliseconds: performance.now() - began,
      model: modelIn(out),
      journalBytes: journalBytes(out),
    };
  }
  return unbroken;
}

test("after each of 20 kills at random moments, --resume ends with the same bytes and repeats no fit", async () => {
  const { milliseconds, model, journalBytes: expectedBytes } = await unbrokenRun();
  const random = randomStream(1);
  for (let kills = 0; kills < 20;) {
    const out = scratchFolder();
    const doomed = tune(out, trials);
    await Promise.race([sleep(random.uniform() * milliseconds), doomed.ended]);
    doomed.kill();
    if ((await doomed.ended) === null) kills++;
    await tune(out, trials, "--resume", "--workers", 2 + (kills % 2)).succeeded();
    expect(modelIn(out)).toBe(model);
    expect(journalBytes(out)).toBeLessThan(1.02 * expectedBytes);
    expect(readdirSync(out)).toHaveLength(5);
  }
});

test("a finished run that is given more budget ends as a longer run would", async () => {
  const out = scratchFolder();
  await tune(out, trials / 2).succeeded();
  await tune(out, trials, "--resume", "--workers", 0).succeeded();
  expect(modelIn(out)).toBe((await unbrokenRun()).model);
});

test("resuming with other options is refused by name, and the run is kept", async () => {
  const out = scratchFolder();
  await tune(out, 6).succeeded();
  const model = modelIn(out);
  const refused = tune(out, 6, "--resume", "--seed", 5);
  expect(await refused.ended).toBe(2);
  expect(refused.stderr).toContain("seed was 0 and is now 5");
  expect(modelIn(out)).toBe(model);
});

test("the first Ctrl-C ends the run within two seconds with a model, and the run can be resumed", async () => {
  const out = scratchFolder();
  const { model, journalBytes: expectedBytes } = await unbrokenRun();
  const running = tune(out, endless);
  await until(() => journalBytes(out) > expectedBytes / 2);
  const interrupted = performance.now();
  running.kill("SIGINT");
  await running.ended;
  expect(performance.now() - interrupted).toBeLessThan(2000);
  expect(JSON.parse(modelIn(out))).toHaveProperty("classes");
  await tune(out, trials, "--resume").succeeded();
  expect(modelIn(out)).toBe(model);
});

test("the second Ctrl-C exits at once, without saving", async () => {
  const out = scratchFolder();
  const running = tune(out, endless);
  await until(() => journalBytes(out) > 0);
  running.kill("SIGINT");
  await running.said("Stopping");
  running.kill("SIGINT");
  expect(await running.ended).toBeNull();
  expect(existsSync(join(out, "report.html"))).toBe(false);
});

test("a second run cannot use a folder while the first one lives", async () => {
  const out = scratchFolder();
  const first = tune(out, endless);
  await until(() => journalBytes(out) > 0);
  const second = tune(out, trials, "--resume");
  expect(await second.ended).toBe(2);
  expect(second.stderr).toContain("in use by another run");
  first.kill();
  await first.ended;
});

test.each([
  ["before the search", 16, false],
  ["during the search", 1200, true],
])(
  "running out of room %s gives one clear line, and the run can be resumed",
  async (_, blocks, hasJournal) => {
    const out = scratchFolder();
    const limited = ["-c", `ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, cli];
    const cramped = start("sh", [...limited, ...tuneArguments(out, endless)]);
    expect(await cramped.ended).toBe(1);
    expect(cramped.stderr).toContain("There is no room to write");
    expect(cramped.stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(journalIn(out))).toBe(hasJournal);
    await tune(out, trials, "--resume").succeeded();
    expect(modelIn(out)).toBe((await unbrokenRun()).model);
  },
);

test("evolve, killed again and again, ends as an unbroken run does", async () => {
  const script = `import { evolve, real } from "darwinfit/evolve";
    const fitness = ({ x, y }) => new Promise((resolve) => setTimeout(resolve, 4, -x * x - y * y));
    const space = { x: real(-5, 5), y: real(-5, 5) };
    const options = { space, fitness, population: 20, generations: 25, checkpoint: process.argv[1], resume: true };
    const { hallOfFame, logbook } = await evolve(options);
    console.log(JSON.stringify({ hallOfFame, logbook }));`;
  const search = (folder) => start(process.execPath, ["--input-type=module", "--eval", script, folder]);
  const { stdout } = await search(scratchFolder()).succeeded();
  const random = randomStream(2);
  const folder = scratchFolder();
  for (let kills = 0; ; kills++) {
    expect(kills).toBeLessThan(100);
    const running = search(folder);
    await Promise.race([sleep(200 + random.uniform() * 400), running.ended]);
    running.kill();
    if ((await running.ended) === null) continue;
    expect(kills).toBeGreaterThan(1);
    expect(running.stdout).toBe(stdout);
    return;
  }
});

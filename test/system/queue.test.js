import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { evolve, real } from "darwinfit/evolve";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { darwinfit, modelIn, start, tuneArguments, until } from "./support/command.js";
import { freePort, startRedis } from "./support/redis.js";

const trials = 24;
const password = "p@ss/secret";
const fitnessFile = resolve("test/run/fitness.js");

async function startServer(options) {
  const server = await startRedis(options);
  onTestFinished(() => server.stop());
  return server;
}

async function startWorker({ url }, flags = [], options = {}) {
  const worker = darwinfit(["worker", "--queue", url, "--workers", 1, ...flags], options);
  await worker.said("is serving");
  return worker;
}

let modelFromThreads;
/** Runs a search on the queue, does `meanwhile` during it, and expects the model that threads give. */
async function expectSameModel({ url }, meanwhile, options) {
  const out = scratchFolder();
  if (!modelFromThreads) {
    await darwinfit(tuneArguments(out, trials)).succeeded();
    modelFromThreads = modelIn(out);
  }
  const folder = join(out, "queued");
  const run = darwinfit([...tuneArguments(folder, trials), "--queue", url], options);
  await meanwhile?.(run);
  await run.succeeded();
  expect(modelIn(folder)).toBe(modelFromThreads);
  return { run, folder };
}

const search = (exported, options) =>
  evolve({
    space: { x: real(-5, 5) },
    fitness: { module: fitnessFile, export: exported },
    direction: "minimize",
    population: 12,
    generations: 4,
    ...options,
  });

test.each([1, 3])("%i queue workers give the model that threads give", async (count) => {
  const server = await startServer();
  const workers = await Promise.all(Array.from({ length: count }, () => startWorker(server)));
  await expectSameModel(server);
  for (const { stderr } of workers) expect(stderr.match(/Working on task/g)).toHaveLength(1);
});

test.each(["SIGKILL", "SIGTERM"])(
  "the model is the same after a worker ends mid-job by %s",
  async (signal) => {
    const server = await startServer();
    const doomed = await startWorker(server);
    await expectSameModel(server, async () => {
      await doomed.said("Working on task");
      doomed.kill(signal);
      expect(await doomed.ended).toBe(signal === "SIGKILL" ? null : 0);
      await startWorker(server);
    });
  },
);

test("the model is the same after the server restarts empty and a new worker needs the table", async () => {
  const server = await startServer();
  const first = await startWorker(server);
  let second;
  const { run } = await expectSameModel(server, async () => {
    await first.said("Working on task");
    await server.stop();
    await server.start();
    second = await startWorker(server);
  });
  expect(run.stderr).toContain("Lost the connection");
  expect(first.stderr).toContain("again");
  expect(second.stderr).toContain("Working on task");
});

test("the password reaches no output or file, and what a run leaves on the server expires", async () => {
  const server = await startServer({ password });
  const worker = await startWorker(server);
  const { run, folder } = await expectSameModel(server);
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
  for (const text of [run.stdout, run.stderr, worker.stderr, ...files])
    expect(text.includes("secret")).toBe(false);
  await server.ask(async (redis) => {
    const chunks = await redis.keys("darwinfit:task:*");
    expect(chunks).toHaveLength(1);
    expect(await redis.ttl(chunks[0])).toSatisfy((seconds) => seconds > 0 && seconds <= 30);
    expect([
      ...(await redis.keys("darwinfit:batch:*")),
      ...(await redis.keys("darwinfit:replies:*")),
    ]).toEqual([]);
  });
});

test("rediss:// works", async () => {
  const folder = scratchFolder();
  const tls = { key: join(folder, "key.pem"), certificate: join(folder, "certificate.pem") };
  const request =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" ");
  execFileSync("openssl", [...request, "-keyout", tls.key, "-out", tls.certificate], { stdio: "pipe" });
  const server = await startServer({ tls });
  const trusting = { env: { ...process.env, NODE_EXTRA_CA_CERTS: tls.certificate } };
  await startWorker(server, [], trusting);
  await expectSameModel(server, undefined, trusting);
});

test("no server, a wrong password and a malformed URL are reported at once, without the password", async () => {
  const { url } = await startServer({ password: "another" });
  const cases = [
    [`redis://:secret@127.0.0.1:${await freePort()}`, /Cannot connect.*ECONNREFUSED/],
    [url.replace("another", "secret"), /Cannot connect.*WRONGPASS/],
    ["redis://:secret/1@127.0.0.1", /must be a URL/],
  ];
  for (const [queue, message] of cases) {
    for (const command of [["worker"], tuneArguments(scratchFolder(), trials)]) {
      const began = performance.now();
      const refused = darwinfit([...command, "--queue", queue]);
      expect(await refused.ended).toBe(2);
      expect(performance.now() - began).toBeLessThan(5000);
      expect(refused.stderr).toMatch(message);
      expect(refused.stderr).not.toContain("secret");
    }
  }
});

test("a worker of another version is refused", async () => {
  const folder = scratchFolder();
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  cpSync("package.json", join(folder, "package.json"));
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  for (const name of readdirSync("dist").filter((name) => /\.c?js$/.test(name)))
    writeFileSync(
      join(folder, name),
      readFileSync(join("dist", name), "utf8").replace(`"${version}"`, '"0.0.1"'),
    );
  const server = await startServer();
  await start(process.execPath, [join(folder, "cli.cjs"), "worker", "--queue", server.url]).said(
    "is serving",
  );
  const refused = darwinfit([...tuneArguments(scratchFolder(), trials), "--queue", server.url]);
  expect(await refused.ended).toBe(2);
  expect(refused.stderr).toContain("a worker has version 0.0.1");
});

test("evolve waits, with a notice, for a worker that was started with its fitness, and no other takes its jobs", async () => {
  const server = await startServer();
  const stranger = await startWorker(server, ["--fitness", fitnessFile, "--export", "throws"]);
  const notices = [];
  const queued = search("distance", { queue: server.url, onNotice: (notice) => notices.push(notice) });
  await until(() => notices.length > 0);
  expect(notices[0]).toMatch(/No worker is serving.*--fitness fitness.js --export distance/);
  await startWorker(server, ["--fitness", fitnessFile, "--export", "distance"]);
  expect((await queued).hallOfFame).toEqual((await search("distance", { workers: 0 })).hallOfFame);
  expect(stranger.stderr).not.toContain("Working on task");
});

test("a fitness's error keeps its name and message across the queue", async () => {
  const server = await startServer();
  await startWorker(server, ["--fitness", fitnessFile, "--export", "throws"]);
  await expect(search("throws", { queue: server.url })).rejects.toMatchObject({
    name: "OddError",
    message: "no luck",
  });
});

// How a run scales with threads and on the queue, and what its checkpoints cost. Needs redis-server.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { evolve, real } from "darwinfit/evolve";
import { startRedis } from "../../test/system/support/redis.js";
import { tables } from "../support/datasets.js";
import { measure, median } from "../support/measure.js";
import { duration, printTable, times } from "../support/print.js";
import { waitMilliseconds } from "../support/scaling-fitness.js";
import { scratchFolder } from "../support/scratch.js";

export const cores = 2;

const cli = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const module = fileURLToPath(new URL("../support/scaling-fitness.js", import.meta.url));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Runs `work` with a fresh server and `count` processes of `darwinfit worker`. */
async function onQueue(count, flags, work) {
  const server = await startRedis();
  const command = [cli, "worker", "--queue", server.url, ...flags.map(String)];
  const workers = Array.from({ length: count }, () =>
    spawn(process.execPath, command, { stdio: ["ignore", "ignore", "pipe"] }),
  );
  try {
    await Promise.all(
      workers.map(({ stderr }) => once(stderr, "data", { signal: AbortSignal.timeout(30_000) })),
    );
    return await work(server);
  } finally {
    for (const worker of workers) worker.kill("SIGKILL");
    await server.stop();
  }
}

async function tuneScaling(name, budget) {
  const { path, target } = tables[name];
  const timeTune = (...flags) =>
    measure(() => {
      using scratch = scratchFolder();
      const out = scratch.path;
      const command = [cli, "tune", path, "--target", target, "--out", out, ...budget, ...flags];
      execFileSync(process.execPath, command, { stdio: "pipe" });
      return readFileSync(join(out, "model.json"), "utf8");
    });
  const runs = {
    "1 thread": await timeTune("--workers", "1"),
    "2 threads": await timeTune("--workers", "2"),
    "queue, 2 threads": await onQueue(1, ["--workers", 2], ({ url }) => timeTune("--queue", url)),
  };
  const first = runs["1 thread"];
  const rows = Object.entries(runs).map(([where, { seconds, result }]) => ({
    where,
    time: duration(seconds),
    "speed-up": times(first.seconds / seconds),
    "same model": result === first.result ? "yes" : "NO",
  }));
  printTable(`darwinfit tune on ${name} ${budget.join(" ") || "at its defaults"}, as a whole process`, rows);
}

async function evolveScaling() {
  const options = { space: { x: real(0, 1) }, population: 80, generations: 20, noisy: true };
  const timeEvolve = async (workers) =>
    (await measure(() => evolve({ ...options, fitness: { module, export: "computing" }, workers }))).seconds;
  const [one, two] = [await timeEvolve(1), await timeEvolve(2)];
  printTable("evolve with a fitness that only computes", [
    { "1 thread": duration(one), "2 threads": duration(two), "speed-up": times(one / two) },
  ]);
}

/** Evaluations a second, as the median over generations, so that the start of the threads is left out. */
async function evaluationRate(exported, options) {
  const marks = [];
  await evolve({
    space: { x: real(0, 1) },
    fitness: { module, export: exported },
    noisy: true,
    onGeneration: () => void marks.push(performance.now()),
    ...options,
  });
  return (1000 * options.population) / median(marks.slice(1).map((mark, index) => mark - marks[index]));
}

async function waitingFitness() {
  const size = { population: 256, generations: 4 };
  const flags = (threads) => ["--workers", threads, "--fitness", module, "--export", "waiting"];
  const queued = ({ url }) => evaluationRate("waiting", { ...size, queue: url });
  const row = (where, workers, rate) => ({
    where,
    "evaluations a second": Math.round(rate),
    efficiency: percent((rate * waitMilliseconds) / 1000 / workers),
  });
  printTable(`A fitness that waits ${waitMilliseconds} ms, 256 to a generation`, [
    row("32 threads", 32, await evaluationRate("waiting", { ...size, workers: 32 })),
    row("queue, 32 workers of 1 thread", 32, await onQueue(32, flags(1), queued)),
    row("queue, 8 workers of 8 threads", 64, await onQueue(8, flags(8), queued)),
  ]);
}

async function instantFitness() {
  const row = async (where, placement) => {
    const megabytes = [];
    const onGeneration = () => void megabytes.push(process.memoryUsage.rss() / 2 ** 20);
    const options = {
      fitness: { module, export: "instant" },
      population: 1000,
      generations: 100,
      noisy: true,
    };
    const { seconds } = await measure(
      () => evolve({ space: { x: real(0, 1) }, ...options, ...placement, onGeneration }),
      0,
    );
    const memory = [25, 50, 75, 100].map((generation) => Math.round(megabytes[generation]));
    return { where, time: duration(seconds), "MB after each quarter": memory.join(", ") };
  };
  const flags = ["--workers", 2, "--fitness", module, "--export", "instant"];
  printTable("100,000 evaluations of a fitness that does nothing", [
    await row("2 threads", { workers: 2 }),
    await onQueue(1, flags, ({ url }) => row("queue, 2 threads", { queue: url })),
  ]);
}

/** A generation of two tiny jobs is one batch, so the server's processor time for a batch bounds what it can carry. */
async function serverLoad() {
  const flags = ["--workers", 1, "--fitness", module, "--export", "instant"];
  await onQueue(1, flags, async (server) => {
    const batches = 2000;
    const before = process.cpuUsage();
    const rate = await evaluationRate("instant", {
      population: 2,
      generations: batches - 1,
      queue: server.url,
    });
    const { user, system } = process.cpuUsage(before);
    const info = await server.ask((redis) => redis.info("cpu"));
    const [serverUser, serverSystem] = ["user", "sys"].map((kind) =>
      Number(info.match(`used_cpu_${kind}:(.*)`)[1]),
    );
    printTable("One batch on the queue", [
      {
        "round trip": duration(2 / rate),
        "server's processor time": duration((serverUser + serverSystem) / batches),
        "run's processor time": duration((user + system) / 1e6 / batches),
      },
    ]);
  });
}

export async function run({ tableNames }) {
  const name = tableNames.includes("adult") ? "adult" : tableNames[0];
  for (const budget of [[], ["--trials", "130"]]) await tuneScaling(name, budget);
  await evolveScaling();
  await waitingFitness();
  await instantFitness();
  await serverLoad();
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

export const cli = resolve("dist/cli.cjs");
export const churn = resolve("examples/data/synthetic-churn.csv");

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 5 });
export const modelIn = (folder) => readFileSync(join(folder, "model.json"), "utf8");

/** Starts a program that is killed when the current test ends. `ended` gives its exit code, or null if it was killed. */
export function start(program, args, options = {}) {
  const child = spawn(program, args.map(String), { stdio: ["ignore", "pipe", "pipe"], ...options });
  const running = {
    stdout: "",
    stderr: "",
    ended: once(child, "close").then(([code]) => code),
    kill: (signal = "SIGKILL") => child.kill(signal),
    said: (text) => until(() => running.stderr.includes(text)),
    async succeeded() {
      expect(await running.ended, running.stderr).toBe(0);
      return running;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (text) => {
      running[stream] += text;
    });
  }
  onTestFinished(() => void running.kill());
  return running;
}

export const darwinfit = (args, options) => start(process.execPath, [cli, ...args], options);

export const tuneArguments = (out, trials) => [
  "tune",
  churn,
  "--target",
  "churned",
  "--trials",
  trials,
  "--out",
  out,
];

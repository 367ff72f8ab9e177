import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Runs the command line with --json, and returns what it printed and the whole process's seconds. */
export function runCommand(...words) {
  const start = performance.now();
  const output = execFileSync(process.execPath, [cli, ...words.map(String), "--json"], { stdio: "pipe" });
  return { result: JSON.parse(output), seconds: (performance.now() - start) / 1000 };
}

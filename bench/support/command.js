import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const cli = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const tellMemory = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

/** Runs the command line with --json, and returns what it printed and the whole process's seconds and peak memory. */
export function runCommand(...words) {
  const start = performance.now();
  const command = ["--import", tellMemory, cli, ...words.map(String), "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  return { result: JSON.parse(stdout), seconds, megabytes: (stderr.trim().split("\n").at(-1) * 1024) / 1e6 };
}

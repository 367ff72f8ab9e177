import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Runs `job` of bench/peers/<script>.py and returns its answer. DARWINFIT_PYTHON names the interpreter. */
export function runPeer(script, job, request = {}, { threads = 1 } = {}) {
  // Without these two, OpenBLAS picks the best kernel for the processor.
  const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...environment } = process.env;
  const path = fileURLToPath(new URL(`../peers/${script}.py`, import.meta.url));
  const output = execFileSync(process.env.DARWINFIT_PYTHON ?? "python3", ["-W", "ignore", path], {
    input: JSON.stringify({ job, ...request }),
    env: { ...environment, OMP_NUM_THREADS: `${threads}`, OPENBLAS_NUM_THREADS: `${threads}` },
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: 2 ** 30,
  });
  return JSON.parse(output);
}

import { execFileSync, spawn } from "node:child_process";
import { closeSync, openSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./scratch.js";

/** An algorithm that takes each next genome from `propose`, and gives every scored one to `observe`. */
export function sampler(name, propose, observe = () => {}) {
  return {
    name,
    settings: {},
    keepsParents: false,
    populationSize: () => 1,
    breed: (context) => [propose(context)],
    survive(context, children) {
      for (const child of children) observe(child, context);
      return children;
    },
  };
}

/** Starts Optuna in Python. Algorithms are synchronous, so the two talk through named pipes. */
export function openTpe() {
  const scratch = scratchFolder();
  const pipes = ["requests", "answers"].map((name) => join(scratch.path, name));
  execFileSync("mkfifo", pipes);
  const script = fileURLToPath(new URL("../peers/samplers_peer.py", import.meta.url));
  spawn(process.env.DARWINFIT_PYTHON ?? "python3", ["-W", "ignore", script, ...pipes], { stdio: "inherit" });
  const [requests, answers] = [openSync(pipes[0], "w"), openSync(pipes[1], "r")];
  const send = (request) => writeSync(requests, `${JSON.stringify(request)}\n`);
  const answer = Buffer.alloc(4096);
  return {
    algorithm(seed) {
      let started = false;
      const propose = () => {
        send({ job: "ask" });
        return JSON.parse(answer.toString("utf8", 0, readSync(answers, answer)));
      };
      return sampler("tpe", propose, ({ genome, score }, { slots }) => {
        if (!started) send({ job: "start", slots, seed });
        started = true;
        if (Number.isFinite(score)) send({ job: "tell", genome, score });
      });
    },
    close() {
      for (const pipe of [requests, answers]) closeSync(pipe);
      scratch.remove();
    },
  };
}

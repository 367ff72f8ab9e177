import { readdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import { errorCode, writingTo } from "./files.js";

// Each run announces itself with a file of its own and then looks for others. No file is ever taken over, so two
// runs cannot both win, and the name says all, so there is no half-written lock.
const lockName = /^\.darwinfit-lock\.(\d+)\.(\d*)\.\w+\.(.*)$/;
const touchMilliseconds = 1000;
/** A process on another machine or in another container cannot be looked up, so it must keep its lock fresh. */
const staleMilliseconds = 20_000;
const attempts = 3;

/** When a process started, which tells it from a later one with the same id; nothing if it has ended. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") return process.kill(pid, 0) ? "" : undefined;
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return state === "Z" ? undefined : fields[18];
  } catch (error) {
    return errorCode(error) === "EPERM" ? "" : undefined;
  }
}

/** Describes another run that holds the folder, and clears away the locks of runs that have died. */
function findRival(folder: string, ownName: string): string | undefined {
  for (const name of readdirSync(folder)) {
    const [, pid, birth, host] = lockName.exec(name) ?? [];
    if (pid === undefined || name === ownName) continue;
    const path = join(folder, name);
    const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const isAlive = host === hostname() ? birthOf(Number(pid)) === birth : age < staleMilliseconds;
    if (isAlive) return `process ${pid} on ${host}`;
    rmSync(path, { force: true });
  }
  return undefined;
}

/** Holds a folder against other runs until the returned function is called or the process ends. */
export async function lockFolder(folder: string): Promise<() => void> {
  const nonce = Math.random().toString(36).slice(2);
  const name = [".darwinfit-lock", process.pid, birthOf(process.pid), nonce, hostname()].join(".");
  const path = join(folder, name);
  const remove = () => rmSync(path, { force: true });
  for (let attempt = 1; ; attempt++) {
    writingTo(folder, () => writeFileSync(path, ""));
    const rival = findRival(folder, name);
    if (rival === undefined) break;
    remove();
    if (attempt === attempts) {
      throw new InputError(
        `${folder} is in use by another run (${rival}). Wait for it to end, or choose another folder.`,
      );
    }
    // Two runs that start together see each other; the first to return wins.
    await sleep(Math.random() * 100);
  }
  const toucher = setInterval(
    () => utimes(path, new Date(), new Date(), () => {}),
    touchMilliseconds,
  ).unref();
  process.once("exit", remove);
  return () => {
    clearInterval(toucher);
    process.off("exit", remove);
    remove();
  };
}

import type { Redis } from "ioredis";
import { InputError, messageOf } from "../../../core/errors.js";
import { errorCode } from "../files.js";
import { publicAddress } from "./address.js";

const connectMilliseconds = 4000;
const retryMilliseconds = 250;

export interface Server {
  readonly address: string;
  readonly redis: Redis;
  readonly bullmq: typeof import("bullmq");
}

async function loadLibraries() {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!errorCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new InputError(
      "A queue needs two more packages. Install them beside darwinfit: npm install bullmq ioredis",
    );
  }
}

/** The first connection must succeed within seconds. After that, commands wait while a lost one is made again. */
export async function connect(url: string, onNotice?: (message: string) => void): Promise<Server> {
  const address = publicAddress(url);
  const [bullmq, { Redis }] = await loadLibraries();
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    // A connection that only waits would otherwise never notice that the server's machine went down.
    keepAlive: 5000,
    retryStrategy: () => retryMilliseconds,
    disconnectTimeout: retryMilliseconds,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      redis.once("ready", resolve).on("error", reject);
      timer = setTimeout(reject, connectMilliseconds, new Error("no answer"));
    });
  } catch (error) {
    redis.disconnect();
    throw new InputError(
      `Cannot connect to the queue at ${address} (${messageOf(error) || errorCode(error)}). Check that Redis or Valkey runs there, and that the URL and its password are right.`,
    );
  } finally {
    clearTimeout(timer);
  }
  const watch = () =>
    redis.once("reconnecting", () => {
      onNotice?.(`Lost the connection to ${address}. Trying again.`);
      redis.once("ready", () => {
        onNotice?.(`Connected to ${address} again.`);
        watch();
      });
    });
  watch();
  return { address, redis, bullmq };
}

/** A last command, given up if the server does not answer soon: every key expires by itself. */
export async function briefly(command: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise((resolve) => {
    timer = setTimeout(resolve, retryMilliseconds);
  });
  await Promise.race([command.catch(() => {}), patience]);
  clearTimeout(timer);
}

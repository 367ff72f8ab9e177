import type { Redis } from "ioredis";
import { keys, type Service } from "./layout.js";

/** A worker that has not signed in for this long has left. */
const absenceSeconds = 5;

export interface Member extends Service {
  readonly id: string;
  readonly threads: number;
}

/** The machines' clocks may disagree, so only the server's is used. */
async function serverSeconds(redis: Redis): Promise<number> {
  return Number((await redis.time())[0]);
}

export async function signIn(redis: Redis, member: Member): Promise<void> {
  const now = await serverSeconds(redis);
  await Promise.all([
    redis.zadd(keys.roster, now, JSON.stringify(member)),
    redis.zremrangebyscore(keys.roster, 0, now - absenceSeconds - 1),
    redis.expire(keys.roster, absenceSeconds),
  ]);
}

export async function signOut(redis: Redis, member: Member): Promise<void> {
  await redis.zrem(keys.roster, JSON.stringify(member));
}

export async function readRoster(redis: Redis): Promise<Member[]> {
  const members = await redis.zrangebyscore(
    keys.roster,
    (await serverSeconds(redis)) - absenceSeconds,
    "+inf",
  );
  return members.map((member) => JSON.parse(member));
}

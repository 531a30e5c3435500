// Who is in the fleet. BullMQ's lists of workers and relay nodes would not do: they say nothing of
// a worker's room, and each covers one queue or namespace, while every release must read this one.
import type {Redis} from 'ioredis';
import * as z from 'zod';
import {keyPrefix} from './connection.js';

export type MemberRole = 'watcher' | 'worker';

const memberInfo = z.object({
  name: z.string().max(100),
  version: z.string().max(100),
  keyId: z.string(),
  /** How many pages a worker can have in work now. */
  pages: z.int().min(0),
  /** After this much silence the member counts as gone. */
  leaseMs: z.number(),
});
const entry = memberInfo.extend({at: z.number()});

export type MemberInfo = z.infer<typeof memberInfo>;
export type Peer = MemberInfo & {silentMs: number};

/**
 * Renews a member's entry, and gives the members of the other role by address. Times are Redis's,
 * so the hosts' clocks need not agree.
 */
export async function exchangePresence(
  redis: Redis,
  {role, address, info}: {role: MemberRole; address: string; info: MemberInfo},
): Promise<Map<string, Peer>> {
  const theirs = keyOf(role === 'watcher' ? 'worker' : 'watcher');
  const [seconds, micros] = await redis.time();
  const now = Number(seconds) * 1000 + Math.floor(Number(micros) / 1000);
  const [entries] = await Promise.all([
    redis.hgetall(theirs),
    redis.hset(keyOf(role), address, JSON.stringify({...info, at: now})),
    redis.pexpire(keyOf(role), Math.ceil(Math.max(info.leaseMs, 60_000))),
  ]);
  const peers = new Map<string, Peer>();
  for (const [other, text] of Object.entries(entries)) {
    const found = readEntry(text);
    if (found && now - found.at < found.leaseMs) {
      peers.set(other, {...found, silentMs: now - found.at});
    } else await redis.hdel(theirs, other);
  }
  return peers;
}

export async function removePresence(
  redis: Redis,
  role: MemberRole,
  address: string,
): Promise<void> {
  await redis.hdel(keyOf(role), address);
}

function keyOf(role: MemberRole): string {
  return `${keyPrefix}:${role}s`;
}

function readEntry(text: string): z.infer<typeof entry> | undefined {
  try {
    return entry.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

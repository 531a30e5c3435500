import type {Redis} from 'ioredis';
import * as z from 'zod';
import {keyPrefix} from './connection.js';

export type Role = 'watcher' | 'worker';

const card = z.object({
  name: z.string().max(100),
  version: z.string().max(100),
  keyId: z.string(),
  /** How many pages a worker can have in work now. */
  pages: z.int().min(0),
  /** After this much silence the member counts as gone. */
  leaseMs: z.number(),
});
const entry = card.extend({at: z.number()});

export type Card = z.infer<typeof card>;
export type Member = Card & {silentMs: number};

/**
 * Enters a member's card, and gives the members of the other role by address. Times are Redis's,
 * so the hosts' clocks need not agree.
 */
export async function callRoll(
  redis: Redis,
  {role, address, card}: {role: Role; address: string; card: Card},
): Promise<Map<string, Member>> {
  const theirs = rosterKey(role === 'watcher' ? 'worker' : 'watcher');
  const [seconds, micros] = await redis.time();
  const now = Number(seconds) * 1000 + Math.floor(Number(micros) / 1000);
  const [entries] = await Promise.all([
    redis.hgetall(theirs),
    redis.hset(rosterKey(role), address, JSON.stringify({...card, at: now})),
    redis.pexpire(rosterKey(role), Math.ceil(Math.max(card.leaseMs, 60_000))),
  ]);
  const members = new Map<string, Member>();
  for (const [other, text] of Object.entries(entries)) {
    const found = readEntry(text);
    if (found && now - found.at < found.leaseMs) {
      members.set(other, {...found, silentMs: now - found.at});
    } else await redis.hdel(theirs, other);
  }
  return members;
}

export async function leaveRoster(redis: Redis, role: Role, address: string): Promise<void> {
  await redis.hdel(rosterKey(role), address);
}

function rosterKey(role: Role): string {
  return `${keyPrefix}:${role}s`;
}

function readEntry(text: string): z.infer<typeof entry> | undefined {
  try {
    return entry.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

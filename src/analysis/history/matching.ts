// A finding's `match` holds the keys by which it is known again in another run, the strictest first.
import {groupBy} from '../../model/collections.js';
import type {ElementIdentity} from '../../model/evidence.js';
import {shortHash} from '../../system/names.js';

/** `context` is all that two findings must share, whatever their elements look like. */
export function matchOf(
  context: string[],
  element: string,
  likeness: ElementIdentity['likeness'] | undefined,
): string {
  const key = (part: string): string => shortHash(JSON.stringify([context, part]), 10);
  if (!likeness) return key(element);
  const {look, kin, slot, names} = likeness;
  return [key(element), key(look), key(kin), key(slot), names].join('-');
}

/**
 * Pairs each finding of `now` with at most one of `before`, and gives that one's position. Pairs
 * are one to one, so a fault that is added is left over however much it looks like the others.
 */
export function pairUp(before: string[], now: string[]): (number | undefined)[] {
  const [oldKeys, newKeys] = [before, now].map(all => all.map(match => match.split('-'))) as [
    string[][],
    string[][],
  ];
  const partners: (number | undefined)[] = now.map(() => undefined);
  const free = new Set(before.keys());
  const pairBy = (
    keyOfOld: Keying,
    keysOfNew: (keys: string[]) => (string | undefined)[],
  ): void => {
    const waiting = groupBy([...free].reverse(), position => keyOfOld(oldKeys[position] ?? []));
    waiting.delete(undefined);
    for (const [position, keys] of newKeys.entries()) {
      if (partners[position] !== undefined) continue;
      const queue = keysOfNew(keys).find(key => waiting.get(key)?.length);
      const partner = waiting.get(queue)?.pop();
      partners[position] = partner;
      free.delete(partner ?? -1);
    }
  };
  for (const keying of [exact, look]) pairBy(keying, keys => [keying(keys)]);
  // A generated ID is now and then taken for hand-written. Two different written ones never pair.
  pairBy(kin(0), keys => [-1, 1, -2, 2].map(more => kin(more)(keys)));
  pairBy(slot, keys => [slot(keys)]);
  return partners;
}

type Keying = (keys: string[]) => string | undefined;

const exact: Keying = keys => keys[0];
/** Look-alikes have changed places. */
const look: Keying = keys => keys[1];
/** Only the text has changed. */
const slot: Keying = keys => keys[3];

function kin(moreNames: number): Keying {
  return keys => keys[2] && `${keys[2]} ${Number(keys[4]) + moreNames}`;
}

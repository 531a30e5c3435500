import {stripVTControlCharacters} from 'node:util';
import {messageOf} from '../model/errors.js';

const obstacle =
  /element is (?:not \w+|outside of the viewport)|(<\w+).* intercepts pointer events/g;

/** Why Playwright gave up. A time-out says little; its log of retries names the obstacle. */
export function explain(error: unknown): string {
  const log = stripVTControlCharacters(error instanceof Error ? error.message : '');
  const [reason, coveringTag] = [...log.matchAll(obstacle)].at(-1) ?? [];
  if (coveringTag) return `a ${coveringTag}> element covers it.`;
  return reason ? `the ${reason}.` : messageOf(error).replace(/^\w+\.\w+: (Error: )?/, '');
}

import robotsModule from 'robots-parser';
import {messageOf} from '../../model/errors.js';
import {originOf} from '../../system/network/origins.js';
import type {Fetch} from './fetch.js';

// The package's types describe an ES module, and it is a CommonJS one.
const parseRobots = robotsModule as unknown as typeof robotsModule.default;

const agent = 'dropkerb';
/** RFC 9309 lets a crawler stop reading here. */
const mostBytes = 500 * 1024;

interface Robots {
  allows(url: string): boolean;
  crawlDelayMs?: number;
  /** Why the file could not be read. Nothing is allowed then, as RFC 9309 says. */
  problem?: string;
}

const noRules: Robots = {allows: () => true};

/** The robots.txt of each origin whose links a job follows. */
export class RobotsFiles {
  readonly #loads = new Map<string, Promise<unknown>>();
  readonly #files = new Map<string, Robots>();

  constructor(private readonly fetch: Fetch) {}

  get problems(): string[] {
    return [...this.#files.values()].flatMap(({problem}) => problem ?? []).sort();
  }

  async load(url: string): Promise<void> {
    const origin = originOf(url);
    if (!this.#loads.has(origin)) {
      const load = readRobots(origin, this.fetch).then(file => this.#files.set(origin, file));
      this.#loads.set(origin, load);
    }
    await this.#loads.get(origin);
  }

  /** The URL's origin must have been loaded. */
  allow(url: string): boolean {
    return this.#files.get(originOf(url))?.allows(url) ?? false;
  }

  crawlDelayMs(url: string): number | undefined {
    return this.#files.get(originOf(url))?.crawlDelayMs;
  }
}

async function readRobots(origin: string, fetch: Fetch): Promise<Robots> {
  if (origin.startsWith('file:')) return noRules;
  const url = `${origin}/robots.txt`;
  const unreadable = (cause: string): Robots => ({
    allows: () => false,
    problem: `No link on ${origin} was followed, since its robots.txt could not be read: ${cause}`,
  });
  const answer = await fetch(url);
  if ('error' in answer) return unreadable(messageOf(answer.error));
  const {status, body} = answer;
  if (status === 429 || status >= 500) return unreadable(`it answered with status ${status}.`);
  if (status >= 300) return noRules;
  const rules = parseRobots(url, body.subarray(0, mostBytes).toString());
  return {
    allows: page => rules.isAllowed(page, agent) !== false,
    crawlDelayMs: (rules.getCrawlDelay(agent) ?? 0) * 1000,
  };
}

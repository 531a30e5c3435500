import type {CrawlRules} from '../../model/job/pages.js';
import {isLogOut} from '../../model/log-out.js';
import {pageKey} from './address.js';
import {isIncluded} from './globs.js';
import {type Trail, Traps} from './traps.js';

export interface Refusal {
  reason: 'logout' | 'excluded' | 'robots' | 'maxDepth' | 'trap';
  detail?: string;
}

/** Which of a site's pages a job goes to, of those that it does not name itself. */
export class Scope {
  readonly #rules: CrawlRules;
  readonly #robotsAllow: (url: string) => boolean;
  readonly #traps = new Traps();
  readonly #logOuts = new Set<string>();

  constructor(rules: CrawlRules, robotsAllow: (url: string) => boolean) {
    this.#rules = rules;
    this.#robotsAllow = robotsAllow;
  }

  /** One link's text tells that the URL logs out, whatever other links to it say. */
  noteLogOut(url: string): void {
    this.#logOuts.add(pageKey(url));
  }

  /** For a page of the job's sitemap. */
  refuseListed(url: string): Refusal | undefined {
    if (this.#logOuts.has(pageKey(url)) || isLogOut(url)) return {reason: 'logout'};
    return isIncluded(url, this.#rules) ? undefined : {reason: 'excluded'};
  }

  /** For a page that the crawl came upon. */
  refuseFound(url: string, depth: number, from: Trail): Refusal | undefined {
    const refusal = this.refuseListed(url);
    if (refusal) return refusal;
    if (!this.#robotsAllow(url)) return {reason: 'robots'};
    if (depth > (this.#rules.maxDepth ?? depth)) return {reason: 'maxDepth'};
    const trap = this.#traps.kindOf(url, from);
    return trap ? {reason: 'trap', detail: trap} : undefined;
  }
}

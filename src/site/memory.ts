import * as z from 'zod';
import type {PageResultStore} from '../model/page-result-store.js';
import {shortHash} from '../system/names.js';
import type {Redactor} from '../system/redactor.js';
import type {Scanned, SiteVisitor} from './executor.js';
import {type Outcome, outcome, type Visit} from './plan/visit.js';
import {pageFolder} from './scan-page.js';

// Anyone who can write to the share can edit a note.
const note = z.object({deaths: z.int().default(0), outcome: outcome.optional()});

export interface Recollection {
  /** How often a worker ended without warning while it was on this page. */
  deaths: number;
  scanned?: Scanned | undefined;
}

/**
 * What earlier attempts made of each visit. A crawl resumes by starting again and taking the
 * outcomes from here, so there is no queue to save.
 */
export class Memory {
  readonly #pageResults: PageResultStore | undefined;
  readonly #redactor: Redactor;
  readonly #isLocal: boolean;

  constructor(pageResults: PageResultStore | undefined, {redactor, isLocal}: SiteVisitor) {
    this.#pageResults = pageResults;
    this.#redactor = redactor;
    this.#isLocal = isLocal;
  }

  async recall(visit: Visit): Promise<Recollection> {
    const {deaths = 0, outcome} =
      note.safeParse(await this.#pageResults?.readNote(nameOf(visit))).data ?? {};
    if (outcome?.kind !== 'reported') return {deaths, scanned: outcome && {outcome}};
    const report = await this.#pageResults?.readPage(pageFolder(visit.url, this.#redactor));
    return {deaths, scanned: report && {outcome, report}};
  }

  /** Counts a death in advance, and takes it back when the work ends in any other way. */
  async around(
    visit: Visit,
    deaths: number,
    work: () => Promise<Scanned | undefined>,
  ): Promise<Scanned | undefined> {
    const pageResults = this.#pageResults;
    if (!pageResults) return work();
    const name = nameOf(visit);
    if (this.#isLocal) await pageResults.writeNote(name, {deaths: deaths + 1});
    const scanned = await work().catch(async error => {
      await pageResults.writeNote(name, {deaths}).catch(() => {});
      throw error;
    });
    const outcome = scanned && this.#toKeep(scanned.outcome);
    await pageResults.writeNote(name, {deaths, outcome});
    if (outcome) await pageResults.noteProgress();
    return scanned;
  }

  /** A page is visited again, rather than have a secret written down that the crawl needs to go on. */
  #toKeep(given: Outcome): Outcome | undefined {
    const redactor = this.#redactor;
    const outcome =
      given.kind === 'reported'
        ? {...given, links: given.links.map(link => (link.action ? redactor.data(link) : link))}
        : given;
    const isPublic = JSON.stringify(redactor.data(outcome)) === JSON.stringify(outcome);
    return isPublic && outcome.kind !== 'untested' ? outcome : undefined;
  }
}

function nameOf({url, named, followsRedirect}: Visit): string {
  return shortHash(`${named} ${followsRedirect} ${url}`, 32);
}

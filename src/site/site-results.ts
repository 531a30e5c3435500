import {type SiteEnding, SiteTally} from '../gates/site/tally.js';
import {messageOf} from '../model/errors.js';
import type {Report} from '../model/report/report.js';
import type {SharedContext} from './context.js';
import {SameContentDetector} from './same-content.js';

/** Totals the pages' reports in the crawl's order, so that the whole does not depend on timing. */
export class SiteResults {
  readonly #tally: SiteTally;
  /** Reports that wait for their turn and have no place on disk. */
  readonly #held = new Map<string, Report>();
  readonly #doubts: string[] = [];
  readonly #sameContent = new SameContentDetector();
  #counted = 0;

  constructor(private readonly context: SharedContext) {
    this.#tally = new SiteTally(context.visitor.publicJob, context.past);
  }

  hold(url: string, report: Report): void {
    if (!this.context.pageResults) this.#held.set(url, report);
  }

  /** Takes in the pages that are new at the end of the list. */
  async catchUp(urls: string[]): Promise<void> {
    const {pageResults, folders} = this.context;
    for (const url of urls.slice(this.#counted)) {
      this.#counted++;
      const folder = folders.of(url);
      try {
        const report = pageResults ? await pageResults.readPage(folder) : this.#held.get(url);
        this.#held.delete(url);
        if (!report) throw new Error('it is no longer on disk');
        this.#tally.add(report, pageResults ? `${folder}/report.json` : null);
        this.#sameContent.add(report);
      } catch (error) {
        this.#doubts.push(`The report of ${url} could not be counted: ${messageOf(error)}`);
      }
    }
  }

  finish({doubts = [], ...ending}: SiteEnding): Report {
    const {redactor} = this.context.visitor;
    this.#doubts.push(...this.#sameContent.doubts());
    return this.#tally.finish(
      redactor.data({
        ...ending,
        doubts: [...doubts, ...this.#doubts],
        isMostlyUnreal: this.#sameContent.isMostOfSite,
      }),
    );
  }
}

import type {IndexedPage} from '../../browser/indexed-page.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {type Fault, isFault} from '../../model/errors.js';
import type driving from './driving.page.js';

const script: PageScript<typeof driving> = {name: 'driving'};

/** Gives pages to the rules that drive them. One that a rule left as it was serves the next. */
export class SealedPages {
  #page: IndexedPage | undefined;
  #isReusable = false;
  #refusal: Fault | undefined;

  constructor(private readonly openSealedPage: () => Promise<IndexedPage>) {}

  /** Rejects with `prevented` if no sealed page can be had. */
  async next(): Promise<IndexedPage> {
    if (this.#refusal) throw this.#refusal;
    if (this.#page && this.#isReusable) return this.#page;
    try {
      this.#page = await this.openSealedPage();
      return this.#page;
    } catch (error) {
      if (isFault(error, 'prevented')) this.#refusal = error;
      throw error;
    }
  }

  /** Does work on the latest page, which meanwhile submits no form and goes nowhere. */
  async guard<Result>(
    {tab, documents}: IndexedPage,
    {operates, signal}: {operates: boolean; signal: AbortSignal},
    work: () => Promise<Result>,
  ): Promise<Result> {
    const {document} = documents[0];
    const {seal} = tab.session;
    this.#isReusable = false;
    const refusals = seal?.refusals;
    await document.use(script, signal).begin();
    const result = await work();
    const isAsBefore = await document.use(script, signal).restore();
    this.#isReusable = isAsBefore && !operates && seal?.refusals === refusals;
    return result;
  }
}

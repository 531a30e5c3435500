import type {Page} from 'playwright';
import {Fault} from '../../model/errors.js';
import {untilAborted, withDeadline} from '../../system/deadline.js';
import {PageDocument} from '../worlds/page-document.js';
import type {Realm} from '../worlds/realm.js';
import type {Session} from './session.js';

const callMs = 30_000;

/** One page of a session. Every call to it ends: at a deadline, a crash, or the job's stop. */
export class Tab {
  readonly session: Session;
  /** For use inside `call`, which bounds and logs what is done with it. */
  readonly page: Page;
  readonly #makeRealm: () => Realm;
  readonly #lost = new AbortController();
  #document: PageDocument | undefined;

  constructor(session: Session, page: Page, makeRealm: () => Realm) {
    this.session = session;
    this.page = page;
    this.#makeRealm = makeRealm;
    const lose = (message: string): void => this.#lost.abort(new Fault('page-lost', message));
    page.on('crash', () => lose('The page crashed.'));
    page.on('close', () => lose('The page was closed.'));
    page.on('framenavigated', frame => {
      if (frame === page.mainFrame()) this.#document = undefined;
    });
  }

  get url(): string {
    return this.page.url();
  }

  get isLost(): boolean {
    return this.#lost.signal.aborted;
  }

  /** The outermost document, as it is now. */
  get document(): PageDocument {
    this.#document ??= new PageDocument(this.#makeRealm(), (name, work, signal) =>
      this.call(name, work, signal),
    );
    return this.#document;
  }

  /** Gives up a page that no longer answers. */
  async close(): Promise<void> {
    this.#lost.abort(new Fault('page-lost', 'The page was closed because it did not answer.'));
    await this.session.close();
  }

  /** Performs one browser operation. A signal, which must carry a deadline, replaces the usual one. */
  call<T>(name: string, work: (page: Page) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const {browsing} = this.session;
    const attempt = async (limit: AbortSignal): Promise<T> => {
      limit.throwIfAborted();
      try {
        return await untilAborted(untilAborted(work(this.page), this.#lost.signal), limit);
      } catch (error) {
        // Playwright's own error for a lost page can come first, and says less.
        throw this.isLost && !limit.aborted ? this.#lost.signal.reason : error;
      }
    };
    return browsing.timed({kind: 'browser', name}, () => {
      if (signal) return attempt(signal);
      const ms = callMs * Math.max(browsing.settings.timeoutMultiplier, 1);
      const message = `The page did not answer within ${ms / 1000} seconds.`;
      return withDeadline({ms, message, signal: browsing.signal}, attempt);
    });
  }
}

import type {Browsing} from '../../browser/session/browsing.js';
import {learnSentTokens} from '../../browser/session/sent-tokens.js';
import type {Session} from '../../browser/session/session.js';
import type {OpenPage, OpenRequest} from '../../browser/visit/open-page.js';
import {replay} from '../../checkpoints/replay.js';
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import {hasFlow} from '../../model/job/flow-traits.js';
import {learnFromStorage, readableStorageOf} from './learn-tokens.js';
import {type EndpointStatuses, watchEndpoints} from './login-evidence.js';

export interface LiveVisit extends OpenPage {
  /** What the login gave the page to start with. */
  storage: StorageSnapshot | undefined;
}

/** A page that is opened on the site itself, and what becomes of the visitor's tokens there. */
export class LivePage {
  visit!: LiveVisit;
  answers: () => EndpointStatuses | undefined = () => undefined;
  #session: Session | undefined;
  #atClosing: StorageSnapshot | undefined;

  constructor(
    private readonly browsing: Browsing,
    private readonly start: StorageSnapshot | undefined,
  ) {}

  async open({url, browserID, around, ...options}: OpenRequest): Promise<LiveVisit> {
    const storage = this.start;
    const watch: OpenRequest['around'] = async session => {
      this.#session = session;
      learnSentTokens(session.context, this.browsing);
      if (this.browsing.job.login) this.answers = watchEndpoints(session.context, url);
      // The answer to a visit that fails may still bring a new token.
      session.beforeClosing = async () => {
        if (!this.visit || hasFlow(this.browsing.job))
          this.#atClosing = await this.currentStorage();
        this.#session = undefined;
      };
      return around?.(session);
    };
    const route = {url, browserID, storage, steps: []};
    const opened = await replay(this.browsing, route, {...options, around: watch});
    this.visit = {...opened, storage};
    return this.visit;
  }

  /** As it is now, or was when the page was closed. */
  async currentStorage(): Promise<StorageSnapshot | undefined> {
    if (!this.#session) return this.#atClosing;
    const storage = await readableStorageOf(this.#session);
    if (storage) learnFromStorage(this.browsing, storage);
    return storage;
  }

  async close(): Promise<void> {
    await this.#session?.close();
  }
}

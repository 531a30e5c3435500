import type {Browsing} from '../../browser/session/browsing.js';
import {learnSentTokens} from '../../browser/session/sent-tokens.js';
import type {Session} from '../../browser/session/session.js';
import type {OpenPage, OpenRequest} from '../../browser/visit/open-page.js';
import {replay} from '../../checkpoints/replay.js';
import type {Belongings} from '../../checkpoints/route.js';
import {belongingsOf, hasFlow, learnFromBelongings} from './learn-tokens.js';
import {type Answers, watchAnswers} from './look.js';

export interface Entry extends OpenPage {
  /** What the login gave the page to start with. */
  belongings: Belongings | undefined;
}

/** A page that is opened on the site itself, and what becomes of the visitor's tokens there. */
export class LivePage {
  entry!: Entry;
  answers: () => Answers | undefined = () => undefined;
  readonly #browsing: Browsing;
  readonly #start: Belongings | undefined;
  #session: Session | undefined;
  #atClosing: Belongings | undefined;

  constructor(browsing: Browsing, start: Belongings | undefined) {
    this.#browsing = browsing;
    this.#start = start;
  }

  async open({url, browserID, around, ...options}: OpenRequest): Promise<Entry> {
    const belongings = this.#start;
    const watch = async (session: Session): Promise<() => Promise<void>> => {
      this.#session = session;
      learnSentTokens(session.context, this.#browsing);
      if (this.#browsing.job.login) this.answers = watchAnswers(session.context, url);
      // The answer to a visit that fails may still bring a new token.
      session.beforeClosing = async () => {
        if (!this.entry || hasFlow(this.#browsing.job)) this.#atClosing = await this.belongings();
        this.#session = undefined;
      };
      return (await around?.(session)) ?? (async () => {});
    };
    const route = {url, browserID, belongings, steps: []};
    this.entry = {
      ...(await replay(this.#browsing, route, {...options, around: watch})),
      belongings,
    };
    return this.entry;
  }

  /** As they are now, or were when the page was closed. */
  async belongings(): Promise<Belongings | undefined> {
    if (!this.#session) return this.#atClosing;
    const belongings = await belongingsOf(this.#session);
    if (belongings) learnFromBelongings(this.#browsing, belongings);
    return belongings;
  }

  async close(): Promise<void> {
    await this.#session?.close();
  }
}

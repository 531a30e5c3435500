import {indexPage} from '../browser/indexed-page.js';
import {visitRulesOf} from '../browser/session/browsing.js';
import type {Tab} from '../browser/session/tab.js';
import {settle} from '../browser/visit/settle.js';
import type {PageDocument} from '../browser/worlds/page-document.js';
import type {PageScript, Remote} from '../browser/worlds/page-script.js';
import {lengthened, stopwatch, withDeadline} from '../system/deadline.js';
import type {Lacks, VisualApi} from './api.page.js';

const visualScript: PageScript<VisualApi> = {name: 'visual'};
const frameMs = 5000;

/** A page that is being held still for its image, with its frames. */
export class Stage {
  readonly #tab: Tab;
  #frames: PageDocument[] = [];

  constructor(tab: Tab) {
    this.#tab = tab;
  }

  get outermost(): Remote<VisualApi> {
    return this.#tab.document.use(visualScript);
  }

  /** Loads what lies out of view, for as long as a visit may take. */
  async load(): Promise<void> {
    const {timeoutMs} = visitRulesOf(this.#tab.session.browsing);
    const elapsed = stopwatch();
    await this.#wake();
    // What was woken may hold more that sleeps.
    while ((await settle(this.#tab, 'networkidle', timeoutMs - elapsed())) && (await this.#wake()));
  }

  lacks(): Promise<Lacks[]> {
    return this.#everywhere(script => script.lacks());
  }

  async freeze(): Promise<void> {
    await this.#everywhere(script => script.freeze());
  }

  async release(): Promise<void> {
    await this.#everywhere(script => script.release());
  }

  async #wake(): Promise<boolean> {
    const tab = this.#tab;
    if (tab.page.frames().length > 1) {
      const [, ...frames] = (await indexPage(tab, 'inspect')).documents;
      this.#frames = frames.filter(({shown}) => shown).map(({document}) => document);
    }
    const woken = (await this.#everywhere(script => script.wake())).some(count => count > 0);
    if (woken) tab.session.network.touch();
    return woken;
  }

  /** A frame that has gone, or does not answer, is captured as it is. */
  async #everywhere<T>(work: (script: Remote<VisualApi>) => Promise<T>): Promise<T[]> {
    const {signal, settings} = this.#tab.session.browsing;
    const ms = lengthened(frameMs, settings);
    const deadline = {ms, message: 'A frame does not answer.', signal};
    const inFrames = this.#frames.map(frame =>
      withDeadline(deadline, async limit => [await work(frame.use(visualScript, limit))]).catch(
        () => [],
      ),
    );
    return [await work(this.outermost), ...(await Promise.all(inFrames)).flat()];
  }
}

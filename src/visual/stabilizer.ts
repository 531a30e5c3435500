import {indexPage} from '../browser/indexed-page.js';
import {visitRulesOf} from '../browser/session/browsing.js';
import type {Tab} from '../browser/session/session.js';
import {settle} from '../browser/visit/settle.js';
import type {PageDocument} from '../browser/worlds/page-document.js';
import type {PageScript, Remote} from '../browser/worlds/page-script.js';
import {lengthened, stopwatch, withDeadline} from '../system/deadline.js';
import type {MissingContent} from './loading.page.js';
import type visual from './visual.page.js';

type VisualApi = typeof visual;

const visualScript: PageScript<VisualApi> = {name: 'visual'};
const frameMs = 5000;

/** Holds a page and its frames still for its image. */
export class PageStabilizer {
  #frames: PageDocument[] = [];

  constructor(private readonly tab: Tab) {}

  get outermost(): Remote<VisualApi> {
    return this.tab.document.use(visualScript);
  }

  /** Loads what lies out of view, for as long as a visit may take. */
  async load(): Promise<void> {
    const {timeoutMs} = visitRulesOf(this.tab.session.browsing);
    const elapsed = stopwatch();
    await this.#loadLazyContent();
    // What has loaded may hold more that is lazy.
    while (
      (await settle(this.tab, 'networkidle', timeoutMs - elapsed())) &&
      (await this.#loadLazyContent())
    );
  }

  missingContent(): Promise<MissingContent[]> {
    return this.#everywhere(script => script.missingContent());
  }

  async freeze(): Promise<void> {
    await this.#everywhere(script => script.freeze());
  }

  async release(): Promise<void> {
    await this.#everywhere(script => script.release());
  }

  async #loadLazyContent(): Promise<boolean> {
    const tab = this.tab;
    if (tab.page.frames().length > 1) {
      const [, ...frames] = (await indexPage(tab, 'inspect')).documents;
      this.#frames = frames.filter(({shown}) => shown).map(({document}) => document);
    }
    const hasStarted = (await this.#everywhere(script => script.loadLazyContent())).some(
      count => count > 0,
    );
    if (hasStarted) tab.session.network.touch();
    return hasStarted;
  }

  /** A frame that has gone, or does not answer, is captured as it is. */
  async #everywhere<T>(work: (script: Remote<VisualApi>) => Promise<T>): Promise<T[]> {
    const {signal, settings} = this.tab.session.browsing;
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

import type {CDPSession, Page, ViewportSize} from 'playwright';
import {Fault} from '../../model/errors.js';
import {lengthened, untilAborted, withDeadline} from '../../system/deadline.js';
import {PageDocument} from '../worlds/page-document.js';
import type {Realm} from '../worlds/realm.js';
import type {Camera} from './camera.js';
import type {PreparedPage} from './context-lease.js';
import {restoreFonts} from './fonts.js';
import type {Session} from './session.js';
import {pushWindowAside} from './window.js';

const callMs = 30_000;

/** One page of a session. Every call to it ends: at a deadline, a crash, or the job's stop. */
export class Tab {
  readonly session: Session;
  /** For use inside `call`, which bounds and logs what is done with it. */
  readonly page: Page;
  /** Only Chromium has one. */
  readonly protocol: CDPSession | undefined;
  readonly camera: Camera | undefined;
  readonly #makeRealm: () => Realm;
  readonly #lost = new AbortController();
  #document: PageDocument | undefined;
  #idleWork: (() => void) | undefined;
  /** Calls that are under way, or that failed. */
  #unfinished = 0;

  constructor(session: Session, {page, makeRealm, protocol, camera}: PreparedPage) {
    this.session = session;
    this.page = page;
    this.camera = camera;
    this.#makeRealm = makeRealm;
    this.protocol = protocol;
    page.on('crash', () => this.giveUp('The page crashed.'));
    page.on('close', () => this.giveUp('The page was closed.'));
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

  /** Whether every call has ended well, so that none has left anything running or half done. */
  get isSound(): boolean {
    return this.#unfinished === 0 && !this.isLost;
  }

  /** The outermost document, as it is now. */
  get document(): PageDocument {
    this.#document ??= new PageDocument(this.#makeRealm(), (name, work, signal) =>
      this.call(name, work, signal),
    );
    return this.#document;
  }

  /** Leaves work for the time when the page has loaded, and is only waited for. */
  whenIdle(work: () => void): void {
    this.#idleWork = work;
  }

  startIdleWork(): void {
    this.#idleWork?.();
    this.#idleWork = undefined;
  }

  restoreFonts(): Promise<void> {
    return this.call('fonts', page => restoreFonts(page, this.session.browsing.settings));
  }

  /** Does some work with the viewport at another size. */
  async atSize<T>(size: ViewportSize, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const before = this.page.viewportSize();
    await this.#resize(size, signal);
    try {
      return await work();
    } finally {
      if (before) await this.#resize(before);
    }
  }

  /** Makes every call fail from now on. */
  giveUp(message: string): void {
    this.#lost.abort(new Fault('page-lost', message));
  }

  /** Closes a page that no longer answers. */
  async close(): Promise<void> {
    this.giveUp('The page was closed because it did not answer.');
    await this.session.close();
  }

  /** Performs one browser operation. A signal, which must carry a deadline, replaces the usual one. */
  call<T>(name: string, work: (page: Page) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const {browsing} = this.session;
    const attempt = async (limit: AbortSignal): Promise<T> => {
      limit.throwIfAborted();
      this.#lost.signal.throwIfAborted();
      this.#unfinished++;
      try {
        const result = await untilAborted(untilAborted(work(this.page), this.#lost.signal), limit);
        this.#unfinished--;
        return result;
      } catch (error) {
        // Playwright's own error for a lost page can come first, and says less.
        throw this.isLost && !limit.aborted ? this.#lost.signal.reason : error;
      }
    };
    return browsing.timed({kind: 'browser', name}, () => {
      if (signal) return attempt(signal);
      const ms = lengthened(callMs, browsing.settings);
      const message = `The page did not answer within ${ms / 1000} seconds.`;
      return withDeadline({ms, message, signal: browsing.signal}, attempt);
    });
  }

  #resize(size: ViewportSize, signal?: AbortSignal): Promise<void> {
    const resize = async (page: Page): Promise<void> => {
      await page.setViewportSize(size);
      if (this.protocol && this.camera)
        await pushWindowAside(this.protocol, this.session.browsing.settings);
    };
    return this.call('resize', resize, signal);
  }
}

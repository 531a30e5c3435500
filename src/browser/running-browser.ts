import {setMaxListeners} from 'node:events';
import type {Browser, CDPSession} from 'playwright';
import {withDeadline} from '../system/deadline.js';
import type {ProcessReaper} from './process-reaper.js';

const closeMs = 5000;

export class RunningBrowser {
  readonly #loss = new AbortController();
  /** Fires if the browser dies, or is killed for not answering. */
  readonly lost: AbortSignal = this.#loss.signal;
  #session: Promise<CDPSession> | undefined;
  #checking: Promise<void> | undefined;
  #isClosing = false;

  constructor(
    readonly browser: Browser,
    private readonly reaper: ProcessReaper,
    private readonly silenceLimitSeconds: number,
  ) {
    setMaxListeners(0, this.lost);
    browser.on('disconnected', () => this.#lose());
  }

  /** Ends when the browser has answered, or `lost` has fired. */
  check(): Promise<void> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  /** Ends the process, by force if it does not answer. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const message = 'The browser did not close.';
    await withDeadline({ms: closeMs, message}, () => this.browser.close()).catch(() => {});
    await this.reaper.dispose();
  }

  async #check(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      // Ticks are counted, so that time in which this process stood still is not held against it.
      let seconds = 0;
      timer = setInterval(() => ++seconds >= this.silenceLimitSeconds && reject(), 1000).unref();
    });
    await Promise.race([this.#ping(), silence]).catch(() => this.#lose());
    clearInterval(timer);
  }

  /** No page has a part in the answer, so a page that hangs is not taken for a wedged browser. */
  async #ping(): Promise<void> {
    const {browser} = this;
    if (browser.browserType().name() !== 'chromium') return (await browser.newContext()).close();
    this.#session ??= browser.newBrowserCDPSession();
    await (await this.#session).send('Browser.getVersion');
  }

  #lose(): void {
    if (this.#isClosing) return;
    this.reaper.kill();
    this.#loss.abort();
  }
}

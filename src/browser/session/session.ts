import type {BrowserContext, BrowserContextOptions, Page, Response} from 'playwright';
import {Fault, isFault, messageOf} from '../../model/errors.js';
import type {BrowserId} from '../../model/job/fields.js';
import {withDeadline} from '../../system/deadline.js';
import type {BrowserChoice} from '../launch-options.js';
import type {BrowserLease} from '../pool.js';
import {runEarly} from '../worlds/early-script.js';
import {IsolatedRealm, rootFrameId} from '../worlds/isolated-realm.js';
import type {Realm} from '../worlds/realm.js';
import {SharedRealm} from '../worlds/shared-realm.js';
import {assertMayHaveAnswered} from './access.js';
import type {Browsing, StorageState} from './browsing.js';
import {emulationOf} from './emulation.js';
import {frameOf, NetworkWatch} from './network-watch.js';
import {answerDialogs, countPageLogs} from './page-log.js';
import {interceptRequests, routeRequests} from './requests.js';
import {hideHeadlessBrand} from './stealth.js';
import {Tab} from './tab.js';

export interface SessionRequest {
  browserID: BrowserId;
  /** In a browser process of its own. */
  dedicated?: boolean;
  /** Overrides the job's setting. */
  stealth?: boolean | undefined;
  storageState?: StorageState | undefined;
  /** Requests to refuse. */
  blocks?: ((url: URL) => boolean) | undefined;
}

const openMs = 60_000;
const closeMs = 10_000;

export function browserChoiceOf(
  {job}: Pick<Browsing, 'job'>,
  {browserID, stealth}: SessionRequest,
): BrowserChoice {
  const named = browserID === 'chromium' && job.browserChannel !== 'bundled';
  return {
    id: browserID,
    channel: named ? job.browserChannel : undefined,
    stealth: stealth ?? job.stealth ?? true,
  };
}

/** One visitor: a browser context with its own cookies and storage, and the tab that is in use. */
export class Session {
  readonly browsing: Browsing;
  readonly context: BrowserContext;
  readonly network: NetworkWatch;
  readonly choice: BrowserChoice;
  readonly #lease: BrowserLease;
  readonly #emulation: BrowserContextOptions;
  readonly #documentResponses = new WeakMap<Page, Response>();
  /** By URL, since a new tab's first response comes before the tab does. */
  readonly #firstResponses = new Map<string, Response>();
  #tab!: Tab;
  #closing: Promise<void> | undefined;

  static async open(browsing: Browsing, request: SessionRequest): Promise<Session> {
    const choice = browserChoiceOf({job: browsing.job}, request);
    return browsing.timed({kind: 'browser', name: 'open', detail: choice.id}, async () => {
      const lease = await browsing.pool.lease(choice, request.dedicated);
      const opening = Session.#create(browsing, request, choice, lease);
      try {
        const message = 'The browser did not open a page.';
        return await withDeadline({ms: openMs, message, signal: browsing.signal}, () => opening);
      } catch (error) {
        opening.then(session => session.context.close()).catch(() => {});
        const wedged = isFault(error, 'timeout') || !lease.browser.isConnected();
        await lease.release(wedged ? 'wedged' : undefined);
        browsing.signal.throwIfAborted();
        throw new Fault('page-lost', `No page could be opened: ${messageOf(error)}`, {
          cause: error,
        });
      }
    });
  }

  static async #create(
    browsing: Browsing,
    request: SessionRequest,
    choice: BrowserChoice,
    lease: BrowserLease,
  ): Promise<Session> {
    const emulation = await emulationOf(browsing.job, lease.browser);
    const {job, identity} = browsing;
    const {storageState = identity.storageState, blocks} = request;
    const context = await lease.browser.newContext({
      ...emulation,
      storageState,
      httpCredentials: identity.basic && {...identity.basic, origin: identity.origin},
      ignoreHTTPSErrors: job.ignoreHTTPSErrors,
      // A service worker's requests would pass by the interception.
      serviceWorkers: job.auth?.headers || job.block ? 'block' : 'allow',
      acceptDownloads: false,
    });
    try {
      const session = new Session(browsing, context, choice, lease, emulation);
      await routeRequests(context, browsing, choice.id === 'chromium');
      if (blocks) await context.route(blocks, route => route.abort('blockedbyclient'));
      await session.switchTo(await context.newPage());
      return session;
    } catch (error) {
      await context.close().catch(() => {});
      throw error;
    }
  }

  private constructor(
    browsing: Browsing,
    context: BrowserContext,
    choice: BrowserChoice,
    lease: BrowserLease,
    emulation: BrowserContextOptions,
  ) {
    this.browsing = browsing;
    this.context = context;
    this.choice = choice;
    this.#lease = lease;
    this.#emulation = emulation;
    this.network = new NetworkWatch(context);
    countPageLogs(context, browsing);
    answerDialogs(context, browsing);
    context.on('response', response => this.#noteDocument(response));
  }

  get tab(): Tab {
    return this.#tab;
  }

  get browserVersion(): string {
    return this.#lease.browser.version();
  }

  /** The response that gave a page its current document. */
  documentResponse(page: Page): Response | undefined {
    return (
      this.#documentResponses.get(page) ?? this.#firstResponses.get(page.url().split('#')[0] ?? '')
    );
  }

  async refuseWrites(): Promise<void> {
    await this.tab.call('refuse writes', () =>
      this.context.route('**', route =>
        (this.network.isWrite(route.request())
          ? route.abort('blockedbyclient')
          : route.fallback()
        ).catch(() => {}),
      ),
    );
  }

  /** A pop-up that closes itself leaves the visitor on the page that opened it. Says whether it did. */
  async returnToOpener(): Promise<boolean> {
    const opener = this.tab.page.isClosed() ? this.context.pages().at(-1) : undefined;
    if (opener) await this.switchTo(opener);
    return opener !== undefined;
  }

  async switchTo(page: Page): Promise<void> {
    this.#tab = new Tab(this, page, await this.#realmMakerFor(page));
  }

  close(): Promise<void> {
    this.#closing ??= this.browsing.timed({kind: 'browser', name: 'close'}, async () => {
      const closed = await withDeadline({ms: closeMs, message: 'The page did not close.'}, () =>
        this.context.close(),
      ).then(
        () => true,
        () => false,
      );
      await this.#lease.release(closed ? undefined : 'wedged');
    });
    return this.#closing;
  }

  async #realmMakerFor(page: Page): Promise<() => Realm> {
    if (this.choice.id !== 'chromium') return () => new SharedRealm(page.mainFrame());
    const session = await this.context.newCDPSession(page);
    const [frameId] = await Promise.all([
      rootFrameId(session),
      runEarly(session, {name: 'resize-guard'}),
      interceptRequests(session, this.browsing),
      this.choice.stealth && hideHeadlessBrand(session, this.#emulation),
    ]);
    return () => new IsolatedRealm(page, session, frameId);
  }

  #noteDocument(response: Response): void {
    const request = response.request();
    if (!request.isNavigationRequest()) return;
    // Whichever frame it is for, what a refused address sent must reach no catalog or image.
    assertMayHaveAnswered(response, this.browsing.settings).catch(error => {
      this.browsing.warn(messageOf(error));
      return this.close();
    });
    const frame = frameOf(request);
    if (!frame) this.#firstResponses.set(response.url(), response);
    // A download, or an answer without content, leaves the document in place.
    const replaces =
      ![204, 205].includes(response.status()) &&
      !response.headers()['content-disposition']?.startsWith('attachment');
    if (frame && !frame.parentFrame() && replaces)
      this.#documentResponses.set(frame.page(), response);
  }
}

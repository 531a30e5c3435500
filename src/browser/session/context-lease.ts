import type {BrowserContext, BrowserContextOptions, CDPSession, Page} from 'playwright';
import {Fault, isFault, messageOf} from '../../model/errors.js';
import {withDeadline} from '../../system/deadline.js';
import type {BrowserChoice} from '../launch-options.js';
import type {BrowserLease} from '../pool.js';
import {runEarly} from '../worlds/early-script.js';
import {IsolatedRealm, rootFrameId} from '../worlds/isolated-realm.js';
import type {Realm} from '../worlds/realm.js';
import {ResidentScripts} from '../worlds/resident-scripts.js';
import {SharedRealm} from '../worlds/shared-realm.js';
import type {Browsing, StorageState} from './browsing.js';
import {type Camera, cameraOf} from './camera.js';
import {emulationOf} from './emulation.js';
import {interceptRequests, routeRequests} from './requests.js';
import {hideHeadlessBrand} from './stealth.js';
import {pushWindowAside} from './window.js';

export interface ContextRequest {
  choice: BrowserChoice;
  /** In a browser process of its own. */
  dedicated?: boolean | undefined;
  storageState: StorageState | undefined;
  /** Requests to refuse. */
  blocks?: ((url: URL) => boolean) | undefined;
  /** A seal or a write gate, which must be in place before the first page is. */
  interceptor?: {attachTo(context: BrowserContext): Promise<void>} | undefined;
}

/** A page that is ready for a visit. */
export interface PreparedPage {
  page: Page;
  makeRealm(): Realm;
  /** Only Chromium has one. */
  protocol?: CDPSession;
  /** Only a Chromium that does not time its paints has one. */
  camera?: Camera | undefined;
}

const openMs = 60_000;
const closeMs = 10_000;

/** A browser context that is set up for a job, with its first page. Sessions take place in one. */
export class ContextLease {
  readonly context: BrowserContext;
  readonly request: ContextRequest;
  first!: PreparedPage;
  /** Whether a frame has moved to another process, as cross-site ones do in a full Chromium. */
  hadRemoteFrame = false;
  readonly #lease: BrowserLease;
  readonly #emulation: BrowserContextOptions;

  static async open(browsing: Browsing, request: ContextRequest): Promise<ContextLease> {
    const lease = await browsing.pool.lease(request.choice, request.dedicated);
    browsing.pool.dependOn?.(lease.lost);
    const opening = ContextLease.#create(browsing, request, lease);
    try {
      const message = 'The browser did not open a page.';
      return await withDeadline({ms: openMs, message, signal: browsing.signal}, () => opening);
    } catch (error) {
      opening.then(seat => seat.context.close()).catch(() => {});
      const wedged = isFault(error, 'timeout') || !lease.browser.isConnected();
      await lease.release(wedged ? 'wedged' : undefined);
      browsing.signal.throwIfAborted();
      throw new Fault('page-lost', `No page could be opened: ${messageOf(error)}`, {cause: error});
    }
  }

  static async #create(
    browsing: Browsing,
    request: ContextRequest,
    lease: BrowserLease,
  ): Promise<ContextLease> {
    const {job, identity} = browsing;
    const {choice, storageState, blocks, interceptor} = request;
    const emulation = emulationOf(job, lease.browser);
    const context = await lease.browser.newContext({
      ...emulation,
      storageState,
      httpCredentials: identity.basic && {...identity.basic, origin: identity.origin},
      ignoreHTTPSErrors: job.ignoreHTTPSErrors,
      // A service worker's requests would pass by the interception.
      serviceWorkers: job.auth?.headers || job.block || choice.offline ? 'block' : 'allow',
      acceptDownloads: false,
    });
    try {
      const seat = new ContextLease(context, request, lease, emulation);
      await interceptor?.attachTo(context);
      await routeRequests(context, browsing, choice.id !== 'chromium' && !choice.offline);
      if (blocks) await context.route(blocks, route => route.abort('blockedbyclient'));
      seat.first = await seat.prepare(await context.newPage(), browsing);
      return seat;
    } catch (error) {
      await context.close().catch(() => {});
      throw error;
    }
  }

  private constructor(
    context: BrowserContext,
    request: ContextRequest,
    lease: BrowserLease,
    emulation: BrowserContextOptions,
  ) {
    this.context = context;
    this.request = request;
    this.#lease = lease;
    this.#emulation = emulation;
  }

  get browserVersion(): string {
    return this.#lease.browser.version();
  }

  get browserLost(): AbortSignal {
    return this.#lease.lost;
  }

  async prepare(page: Page, browsing: Browsing): Promise<PreparedPage> {
    const {choice} = this.request;
    if (choice.id !== 'chromium') return {page, makeRealm: () => new SharedRealm(page.mainFrame())};
    const protocol = await this.context.newCDPSession(page);
    protocol.on('Page.frameDetached', ({reason}) => {
      this.hadRemoteFrame ||= reason === 'swap';
    });
    const camera = choice.timesPaints ? undefined : cameraOf(page, protocol, this.#emulation);
    const [frameId] = await Promise.all([
      rootFrameId(protocol),
      runEarly(protocol, {name: 'resize-guard'}),
      interceptRequests(protocol, browsing),
      camera && pushWindowAside(protocol, browsing.settings),
      choice.stealth && hideHeadlessBrand(protocol, this.#emulation),
    ]);
    const residents = browsing.contextPool && new ResidentScripts(protocol);
    return {
      page,
      protocol,
      camera,
      makeRealm: () => new IsolatedRealm(page, protocol, frameId, residents),
    };
  }

  async close(): Promise<void> {
    const deadline = {ms: closeMs, message: 'The page did not close.'};
    const state = await withDeadline(deadline, () => this.context.close()).then(
      () => undefined,
      () => 'wedged' as const,
    );
    await this.#lease.release(state);
  }
}

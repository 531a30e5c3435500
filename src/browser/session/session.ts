import type {BrowserContext, Page, Response} from 'playwright';
import type {BrowserId} from '../../model/job/fields.js';
import {markListeners} from '../../system/listeners.js';
import type {BrowserChoice} from '../launch-options.js';
import {NetworkRecord} from '../seal/network-record.js';
import {type Recording, Seal} from '../seal/seal.js';
import {warnOfRefusals} from './access.js';
import type {Browsing, StorageState} from './browsing.js';
import {ContextLease} from './context-lease.js';
import {LoadedResources} from './loaded-resources.js';
import {frameOf, NetworkWatch} from './network-watch.js';
import {answerDialogs, countPageLogs} from './page-log.js';
import {Tab} from './tab.js';
import type {WriteGate} from './write-gate.js';

export interface SessionRequest {
  browserID: BrowserId;
  /** In a browser process of its own. */
  dedicated?: boolean;
  /** Overrides the job's setting. */
  stealth?: boolean | undefined;
  /** For vitals. */
  timesPaints?: boolean | undefined;
  storageState?: StorageState | undefined;
  /** Requests to refuse. */
  blocks?: ((url: URL) => boolean) | undefined;
  /** Makes it a sealed session, which is answered from this and cannot reach the site. */
  sealedBy?: Recording | undefined;
  /** For the live session of a flow. */
  writeGate?: WriteGate | undefined;
}

export function browserChoiceOf(
  {job}: Pick<Browsing, 'job'>,
  {browserID, stealth, timesPaints, sealedBy}: SessionRequest,
): BrowserChoice {
  const named = browserID === 'chromium' && job.browserChannel !== 'bundled';
  return {
    id: browserID,
    channel: named ? job.browserChannel : undefined,
    stealth: stealth ?? job.stealth ?? true,
    ...(timesPaints && browserID === 'chromium' && {timesPaints}),
    ...(sealedBy && {offline: true}),
  };
}

/** One visitor: cookies and storage of its own, and the tab that is in use. */
export class Session {
  readonly browsing: Browsing;
  readonly context: BrowserContext;
  readonly network: NetworkWatch;
  /** Only in a job with `reuse`, since reading every response takes time. */
  readonly resources: LoadedResources | undefined;
  readonly record: NetworkRecord;
  /** Only in a sealed session. */
  readonly seal: Seal | undefined;
  readonly choice: BrowserChoice;
  /** The last use of its cookies and storage. It must not reject. */
  beforeClosing: (() => Promise<void>) | undefined;
  readonly #seat: ContextLease;
  readonly #stopListening: () => void;
  readonly #origins = new Set<string>();
  readonly #documentResponses = new WeakMap<Page, Response>();
  /** By URL, since a new tab's first response comes before the tab does. */
  readonly #firstResponses = new Map<string, Response>();
  #tab: Tab;
  #closing: Promise<void> | undefined;

  static async open(browsing: Browsing, request: SessionRequest): Promise<Session> {
    const {blocks, storageState = browsing.identity.storageState} = request;
    const dedicated = request.dedicated || browsing.pool.isSuspect;
    const choice = browserChoiceOf({job: browsing.job}, request);
    const seal = request.sealedBy && new Seal(request.sealedBy, browsing);
    const wanted = {
      choice,
      dedicated,
      blocks,
      storageState,
      interceptor: seal ?? request.writeGate,
    };
    return browsing.timed({kind: 'browser', name: 'open', detail: choice.id}, async () => {
      const seat = browsing.contextPool?.take(browsing, wanted);
      if (seat) browsing.pool.dependOn?.(seat.browserLost);
      return new Session(browsing, seat ?? (await ContextLease.open(browsing, wanted)), seal);
    });
  }

  private constructor(browsing: Browsing, seat: ContextLease, seal: Seal | undefined) {
    const {context, first} = seat;
    this.browsing = browsing;
    this.context = context;
    this.choice = seat.request.choice;
    this.#seat = seat;
    this.#stopListening = markListeners([context, first.page]);
    this.#tab = new Tab(this, first);
    this.network = new NetworkWatch(context);
    this.seal = seal;
    const isFlow = !seal && browsing.job.acts.some(({type}) => type !== 'test');
    this.record = new NetworkRecord(context, {isFlow});
    this.resources = browsing.job.reuse && !seal ? new LoadedResources(context) : undefined;
    countPageLogs(context, browsing);
    warnOfRefusals(context, browsing);
    answerDialogs(context, browsing);
    context.on('response', response => this.#noteDocument(response));
  }

  get tab(): Tab {
    return this.#tab;
  }

  get browserVersion(): string {
    return this.#seat.browserVersion;
  }

  /** The response that gave a page its current document. */
  documentResponse(page: Page): Response | undefined {
    return (
      this.#documentResponses.get(page) ?? this.#firstResponses.get(page.url().split('#')[0] ?? '')
    );
  }

  /** A pop-up that closes itself leaves the visitor on the page that opened it. Says whether it did. */
  async returnToOpener(): Promise<boolean> {
    const opener = this.tab.page.isClosed() ? this.context.pages().at(-1) : undefined;
    if (opener) await this.switchTo(opener);
    return opener !== undefined;
  }

  async switchTo(page: Page): Promise<void> {
    this.#tab = new Tab(this, await this.#seat.prepare(page, this.browsing));
  }

  /** `looked-only` says that its pages were visited and read, and no more, so its seat can be kept. */
  close(use?: 'looked-only'): Promise<void> {
    this.#closing ??= this.browsing.timed({kind: 'browser', name: 'close'}, async () => {
      await this.beforeClosing?.();
      if (!use || !(await this.#passOnSeat())) await this.#seat.close();
    });
    return this.#closing;
  }

  async #passOnSeat(): Promise<boolean> {
    const {browsing, tab} = this;
    if (!browsing.contextPool || !tab.isSound || tab.page !== this.#seat.first.page) return false;
    tab.giveUp('The page was closed.');
    this.#stopListening();
    return browsing.contextPool.offer(this.#seat, browsing, this.#origins);
  }

  #noteDocument(response: Response): void {
    const request = response.request();
    if (!request.isNavigationRequest()) return;
    if (response.url().startsWith('http')) this.#origins.add(new URL(response.url()).origin);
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

import type {BrowserContext, Page, Request} from 'playwright';
import {getOrInsert} from '../../model/collections.js';
import type {DocumentResponses} from './document-responses.js';
import {frameOf} from './network-watch.js';

export interface FailedLoad {
  url: string;
  kind: 'script' | 'style sheet' | 'data';
  /** `broken` is a connection that failed, and `unanswered` one that was open at the time limit. */
  outcome: number | 'broken' | 'unanswered';
  /** It came after its document had been judged, and was not excused then. */
  isLate: boolean;
}

export interface UncaughtError {
  message: string;
  /** It was thrown by a script from the page's own origin. */
  isOwn: boolean;
}

const kinds: Record<string, FailedLoad['kind']> = {
  script: 'script',
  stylesheet: 'style sheet',
  xhr: 'data',
  fetch: 'data',
};
/** The page, the browser or the job called these off, and the site is not at fault. */
const cancelled = /abort|cancel|blocked|denied|NS_ERROR_FAILURE|ERR_FAILED/i;
const mostKept = 100;

/** What went wrong in one document. */
class DocumentErrors {
  /** By method and URL. */
  readonly failures = new Map<string, FailedLoad>();
  /** The addresses that it sent anything but a GET to. */
  readonly sentTo = new Set<string>();
  uncaughtError: UncaughtError | undefined;
  #excused: Set<string> | undefined;

  /** Forgets the errors so far, which did not spoil the page. */
  excuse(): void {
    this.#excused ??= new Set();
    for (const {url} of this.failures.values()) this.#excused.add(withoutQuery(url));
    this.failures.clear();
    this.uncaughtError = undefined;
  }

  note(request: Request, outcome: FailedLoad['outcome']): void {
    const kind = kinds[request.resourceType()];
    const url = request.url();
    const key = `${request.method()} ${url}`;
    // The page may have tried again by itself.
    if (typeof outcome === 'number' && outcome < 400) this.failures.delete(key);
    else if (kind && url.startsWith('http') && this.failures.size < mostKept) {
      const isLate = this.#excused?.has(withoutQuery(url)) === false;
      this.failures.set(key, {url, kind, outcome, isLate});
    }
  }
}

/** Keeps the failed requests and uncaught errors of each tab's outermost document. */
export class PageErrorLog {
  readonly #documents = new WeakMap<Page, DocumentErrors>();
  readonly #unanswered = new Map<Request, DocumentErrors>();
  readonly #owners = new WeakMap<Request, DocumentErrors>();

  constructor(context: BrowserContext, responses: DocumentResponses) {
    context.on('request', request => {
      const page = pageOf(request);
      if (!page) return;
      const document = this.of(page);
      if (request.method() !== 'GET' && document.sentTo.size < mostKept)
        document.sentTo.add(withoutQuery(request.url()));
      this.#owners.set(request, document);
      this.#unanswered.set(request, document);
    });
    context.on('response', response => {
      const request = response.request();
      this.#unanswered.delete(request);
      const page = pageOf(request);
      if (page && responses.of(page) === response) this.#documents.set(page, new DocumentErrors());
      else this.#owners.get(request)?.note(request, response.status());
    });
    context.on('requestfailed', request => {
      const wasAnswered = !this.#unanswered.delete(request);
      // A stream of data may end in any way.
      if (wasAnswered && kinds[request.resourceType()] === 'data') return;
      if (!cancelled.test(request.failure()?.errorText ?? ''))
        this.#owners.get(request)?.note(request, 'broken');
    });
    context.on('weberror', webError => {
      const page = webError.page();
      if (!page) return;
      const {message, stack = ''} = webError.error();
      const thrownIn = /https?:\/\/[^/\s]+\//.exec(stack.replace(message, ''))?.[0] ?? '';
      const document = this.of(page);
      if (!document.uncaughtError?.isOwn)
        document.uncaughtError = {message, isOwn: page.url().startsWith(thrownIn)};
    });
  }

  of(page: Page): DocumentErrors {
    return getOrInsert(this.#documents, page, () => new DocumentErrors());
  }

  /** Called at the time limit, with what the page was still waiting for. */
  noteUnanswered(urls: string[]): void {
    for (const [request, document] of this.#unanswered) {
      if (urls.includes(request.url())) document.note(request, 'unanswered');
    }
  }
}

/** The tab whose outermost frame made a request. */
function pageOf(request: Request): Page | undefined {
  const frame = frameOf(request);
  return frame && !frame.parentFrame() ? frame.page() : undefined;
}

export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '');
}

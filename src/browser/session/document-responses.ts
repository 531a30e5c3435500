import type {BrowserContext, Page, Response} from 'playwright';
import {frameOf} from './network-watch.js';

/** Knows which response gave each of a context's pages its current document. */
export class DocumentResponses {
  /** Those of all the documents that were loaded, in frames too. */
  readonly origins = new Set<string>();
  readonly #byPage = new WeakMap<Page, Response>();
  /** A new tab's first response comes before the tab does. */
  readonly #firstByUrl = new Map<string, Response>();

  constructor(context: BrowserContext) {
    context.on('response', response => this.#note(response));
  }

  of(page: Page): Response | undefined {
    return this.#byPage.get(page) ?? this.#firstByUrl.get(page.url().split('#')[0] ?? '');
  }

  #note(response: Response): void {
    const request = response.request();
    if (!request.isNavigationRequest()) return;
    if (response.url().startsWith('http')) this.origins.add(new URL(response.url()).origin);
    const frame = frameOf(request);
    if (!frame) this.#firstByUrl.set(response.url(), response);
    // A download, or an answer without content, leaves the document in place.
    const replaces =
      ![204, 205].includes(response.status()) &&
      !response.headers()['content-disposition']?.startsWith('attachment');
    if (frame && !frame.parentFrame() && replaces) this.#byPage.set(frame.page(), response);
  }
}

import {createHash} from 'node:crypto';
import type {BrowserContext, Request} from 'playwright';
import {unique} from '../../model/collections.js';

/** Knows the content of everything that a context's pages have loaded. */
export class LoadedResources {
  readonly #lines: Promise<string | undefined>[] = [];

  constructor(context: BrowserContext) {
    // At once, since the browser forgets a body when its page has gone.
    context.on('requestfinished', request => this.#lines.push(describe(request)));
    context.on('request', request => {
      // Sound and video arrive in parts, and as far as they happen to be played.
      if (request.resourceType() === 'media') this.#lines.push(Promise.resolve(undefined));
    });
  }

  /** The same whatever the order of loading. Gives nothing if some content could not be read. */
  async list(): Promise<string | undefined> {
    const lines = await Promise.all(this.#lines);
    return lines.includes(undefined) ? undefined : unique(lines.filter(Boolean)).sort().join('\n');
  }
}

async function describe(request: Request): Promise<string | undefined> {
  try {
    const response = await request.response();
    // A beacon's address differs every time, and its answer shows nowhere.
    if (!response || request.resourceType() === 'ping' || response.status() === 204) return '';
    const {location, 'content-type': type} = response.headers();
    const isRedirect = location !== undefined && Math.floor(response.status() / 100) === 3;
    const hasContent = response.ok() || response.status() === 304 || type?.startsWith('image/');
    const content = isRedirect ? location : hasContent ? await response.body() : 'refused';
    return `${request.url()} ${type} ${createHash('sha256').update(content).digest('hex')}`;
  } catch {
    return undefined;
  }
}

import type {BrowserContext, Page, Request, WebSocket} from 'playwright';
import type {RequestVariant} from './matching.js';
import {type RecordedResponse, readResponse, routeResponseOf} from './recorded-response.js';
import type {RouteResponse} from './responses.js';
import {isStaticFile, type RequestSummary} from './static-files.js';

export interface RecordedRequest extends RequestVariant {
  type: string;
  /** Nothing if the browser has not kept the answer. */
  answer(): Promise<RouteResponse | 'failed' | undefined>;
}

export interface SocketMessage {
  from: 'page' | 'server';
  data: string | Buffer;
  phase: number;
}

export interface RecordedSocket extends RequestVariant {
  messages: SocketMessage[];
}

/** They arrive in parts, and may never end. */
export const streamTypes = ['media', 'eventsource'];
/** Beyond this much, answers are left with the browser, and socket messages are not kept. */
const mostBytes = 256 * 2 ** 20;

/** What a session's pages asked for and were told, from which a sealed page is answered. */
export class NetworkRecord {
  /** The step of the flow that is under way. */
  phase = 0;
  /** What sealed pages have had to fetch, by URL, so that the site is asked once. */
  readonly fetched = new Map<string, Promise<RouteResponse | 'failed'>>();
  readonly #requests = new Map<string, RecordedRequest[]>();
  readonly #sockets = new Map<string, RecordedSocket[]>();
  #bytes = 0;

  /**
   * The browser forgets a document's answers when it leaves it, so in a flow they are read at once.
   * Static files are not: they can be fetched again.
   */
  constructor(context: BrowserContext, {isFlow}: {isFlow: boolean}) {
    context.on('request', request => {
      if (request.url().startsWith('http')) this.#note(request, isFlow);
    });
    const listen = (page: Page): void => void page.on('websocket', socket => this.#follow(socket));
    context.pages().forEach(listen);
    context.on('page', listen);
  }

  /** Those with this method and path, in order. */
  requestsLike({method, url}: RequestSummary): RecordedRequest[] {
    return this.#requests.get(keyOf(method, url)) ?? [];
  }

  socketsLike(url: string): RecordedSocket[] {
    return this.#sockets.get(keyOf('GET', url)) ?? [];
  }

  #note(request: Request, isFlow: boolean): void {
    const summary = summaryOf(request);
    const isAtRisk = isFlow && !streamTypes.includes(summary.type) && !isStaticFile(summary);
    let response = isAtRisk && this.#bytes < mostBytes ? this.#read(request) : undefined;
    append(this.#requests, keyOf(summary.method, summary.url), {
      type: summary.type,
      payload: payloadOf(request),
      phase: this.phase,
      answer: async () => {
        response ??= this.#read(request);
        const recorded = await response;
        return typeof recorded === 'object' ? routeResponseOf(recorded) : recorded;
      },
    });
  }

  async #read(request: Request): Promise<RecordedResponse | 'failed' | undefined> {
    const recorded = await readResponse(request).catch(() => undefined);
    const count = (body: Buffer | undefined): void => {
      this.#bytes += body?.length ?? 0;
    };
    if (typeof recorded === 'object') void recorded.body.then(count);
    return recorded;
  }

  #follow(socket: WebSocket): void {
    const recorded: RecordedSocket = {
      payload: new URL(socket.url()).search,
      phase: this.phase,
      messages: [],
    };
    const note = (from: SocketMessage['from'], data: string | Buffer): void => {
      this.#bytes += data.length;
      if (this.#bytes < mostBytes) recorded.messages.push({from, data, phase: this.phase});
    };
    socket.on('framesent', ({payload}) => note('page', payload));
    socket.on('framereceived', ({payload}) => note('server', payload));
    append(this.#sockets, keyOf('GET', socket.url()), recorded);
  }
}

export function summaryOf(request: Request): RequestSummary {
  return {method: request.method(), url: request.url(), type: request.resourceType()};
}

export function payloadOf(request: Request): string {
  return new URL(request.url()).search + (request.postData() ?? '');
}

function keyOf(method: string, url: string): string {
  const {origin, pathname} = new URL(url);
  return `${method} ${origin}${pathname}`;
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

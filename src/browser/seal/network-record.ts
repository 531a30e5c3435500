import type {BrowserContext, Page, Request, WebSocket} from 'playwright';
import type {Answer} from './answers.js';
import type {Variant} from './matching.js';
import {answerFrom, type RecordedResponse, readResponse} from './recorded-response.js';
import {type Asked, isStaticFile} from './static-files.js';

export interface Exchange extends Variant {
  type: string;
  /** Nothing if the browser has not kept the answer. */
  answer(): Promise<Answer | 'failed' | undefined>;
}

export interface SocketMessage {
  from: 'page' | 'server';
  data: string | Buffer;
  phase: number;
}

export interface SocketTalk extends Variant {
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
  readonly fetched = new Map<string, Promise<Answer | 'failed'>>();
  readonly #exchanges = new Map<string, Exchange[]>();
  readonly #sockets = new Map<string, SocketTalk[]>();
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
  exchangesLike({method, url}: Asked): Exchange[] {
    return this.#exchanges.get(keyOf(method, url)) ?? [];
  }

  socketsLike(url: string): SocketTalk[] {
    return this.#sockets.get(keyOf('GET', url)) ?? [];
  }

  #note(request: Request, isFlow: boolean): void {
    const asked = askedBy(request);
    const isAtRisk = isFlow && !streamTypes.includes(asked.type) && !isStaticFile(asked);
    let response = isAtRisk && this.#bytes < mostBytes ? this.#read(request) : undefined;
    append(this.#exchanges, keyOf(asked.method, asked.url), {
      type: asked.type,
      payload: payloadOf(request),
      phase: this.phase,
      answer: async () => {
        response ??= this.#read(request);
        const recorded = await response;
        return typeof recorded === 'object' ? answerFrom(recorded) : recorded;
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
    const talk: SocketTalk = {
      payload: new URL(socket.url()).search,
      phase: this.phase,
      messages: [],
    };
    const note = (from: SocketMessage['from'], data: string | Buffer): void => {
      this.#bytes += data.length;
      if (this.#bytes < mostBytes) talk.messages.push({from, data, phase: this.phase});
    };
    socket.on('framesent', ({payload}) => note('page', payload));
    socket.on('framereceived', ({payload}) => note('server', payload));
    append(this.#sockets, keyOf('GET', socket.url()), talk);
  }
}

export function askedBy(request: Request): Asked {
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

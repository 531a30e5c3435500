import type {Socket} from 'node:net';
import {getOrInsert} from '../../model/collections.js';
import type {Settings} from '../../model/settings.js';
import {portOf} from '../../system/network/proxies.js';
import {lazyServer} from './listen.js';
import type {Relay} from './relay.js';

const mostFailures = 1000;
/** By rules, since a program may use the library under several. They last as long as the process. */
const proxies = new Map<string, EgressProxy>();

export function egressProxyOf(settings: Settings): EgressProxy {
  const key = JSON.stringify([settings.allowHosts, settings.publicOnly, settings.proxies]);
  return getOrInsert(proxies, key, () => new EgressProxy(settings));
}

/**
 * The proxy on loopback through which browsers reach the network. It holds every connection to the
 * address rules, whether a redirect, a frame, a worker or a WebSocket asked for it.
 */
class EgressProxy {
  readonly port: () => Promise<number> = lazyServer(socket => this.#accept(socket));
  /** A browser learns only that its proxy hung up, so the cause is kept here, by host and port. */
  readonly #failures = new Map<string, Error>();
  #relay: Promise<Relay> | undefined;

  constructor(private readonly settings: Settings) {}

  /** Why the last connection to a URL's host was not made. */
  failureOf(url: string): Error | undefined {
    const parsed = URL.parse(url);
    return parsed ? this.#failures.get(keyOf(parsed)) : undefined;
  }

  /** The relay loads at the first connection, which a scan of loopback pages never makes. */
  #accept(socket: Socket): void {
    this.#relay ??= import('./relay.js').then(({createRelay}) =>
      createRelay(this.settings, (url, failure) => this.#note(url, failure)),
    );
    socket.unref().on('error', () => {});
    this.#relay.then(relay => relay(socket)).catch(() => socket.destroy());
  }

  #note(url: URL, failure: Error | undefined): void {
    this.#failures.delete(keyOf(url));
    if (failure) this.#failures.set(keyOf(url), failure);
    const [oldest = ''] = this.#failures.keys();
    if (this.#failures.size > mostFailures) this.#failures.delete(oldest);
  }
}

function keyOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

import {once} from 'node:events';
import {type AddressInfo, createServer, type Socket} from 'node:net';
import type {Settings} from '../../model/settings.js';
import {portOf} from '../../system/network/proxies.js';
import type {Relay} from './relay.js';

const mostFailures = 1000;
/** By rules, since a program may use the library under several. They last as long as the process. */
const guards = new Map<string, Guard>();

export function guardOf(settings: Settings): Guard {
  const key = JSON.stringify([settings.allowHosts, settings.publicOnly, settings.proxies]);
  const guard = guards.get(key) ?? new Guard(settings);
  guards.set(key, guard);
  return guard;
}

/**
 * The proxy on loopback through which browsers reach the network. It holds every connection to the
 * address rules, whether a redirect, a frame, a worker or a WebSocket asked for it.
 */
export class Guard {
  readonly #settings: Settings;
  /** A browser learns only that its proxy hung up, so the cause is kept here, by host and port. */
  readonly #failures = new Map<string, Error>();
  #port: Promise<number> | undefined;
  #relay: Promise<Relay> | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  port(): Promise<number> {
    this.#port ??= this.#listen().catch(error => {
      this.#port = undefined;
      throw error;
    });
    return this.#port;
  }

  /** Why the last connection to a URL's host was not made. */
  failureOf(url: string): Error | undefined {
    const parsed = URL.parse(url);
    return parsed ? this.#failures.get(keyOf(parsed)) : undefined;
  }

  async #listen(): Promise<number> {
    const options = {allowHalfOpen: true, noDelay: true, pauseOnConnect: true};
    const server = createServer(options, socket => this.#accept(socket));
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    server.on('error', () => {});
    return (server.address() as AddressInfo).port;
  }

  /** The relay loads at the first connection, which a scan of loopback pages never makes. */
  #accept(socket: Socket): void {
    this.#relay ??= import('./relay.js').then(({createRelay}) =>
      createRelay(this.#settings, (url, failure) => this.#note(url, failure)),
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

import {once} from 'node:events';
import {Agent, type Server as HttpServer, type ServerResponse} from 'node:http';
import {connect, createServer, type NetConnectOpts, type Socket} from 'node:net';
import {
  type PrepareRequestFunctionOpts,
  type PrepareRequestFunctionResult,
  Server,
} from 'proxy-chain';
import {getOrInsert} from '../../model/collections.js';
import type {Settings} from '../../model/settings.js';
import {bareHost} from '../../system/network/addresses.js';
import {patientConnection, planConnection} from '../../system/network/resolve.js';

/** Serves one connection of a browser, which comes paused. */
export type Relay = (browser: Socket) => void;
type Fail = (error: Error) => void;

/** As much as Chromium itself accepts. */
const maxHeaderSize = 256 * 1024;

/** `onOutcome` hears of each connection, with the reason if it was not made. */
export function createRelay(
  settings: Settings,
  onOutcome: (url: URL, failure?: Error) => void,
): Relay {
  const agents = new WeakMap<Socket, BrowserAgent>();
  const agentOf = (socket: Socket): BrowserAgent => {
    return getOrInsert(agents, socket, () => new BrowserAgent(socket));
  };
  const {server} = new Server({
    async prepareRequestFunction(asked) {
      const {socket} = asked.request;
      const url = urlOf(asked);
      // An error page from here would be taken for the site's own.
      const fail: Fail = error => {
        onOutcome(url, error instanceof AggregateError ? error.errors[0] : error);
        socket.destroy();
      };
      const agent = agentOf(socket);
      agent.fail = fail;
      try {
        const plan = await planFor(url, asked, settings);
        onOutcome(url);
        return {...plan, httpAgent: agent};
      } catch (error) {
        fail(error as Error);
        throw error;
      }
    },
  });
  Object.assign(server, {maxHeaderSize}).prependListener('request', ({socket}, response) => {
    agentOf(socket).response = response;
  });
  return browser => {
    server.emit('connection', browser);
    browser.resume();
  };
}

/** A tunnel does not say what it will carry. */
function urlOf({hostname, port, isHttp}: PrepareRequestFunctionOpts): URL {
  return new URL(`${isHttp || port === 80 ? 'http' : 'https'}://${hostname}:${port}`);
}

async function planFor(
  url: URL,
  {port, isHttp, request}: PrepareRequestFunctionOpts,
  settings: Settings,
): Promise<PrepareRequestFunctionResult> {
  const way = await planConnection(url, settings);
  if (way.proxy !== undefined) {
    // Any user of this machine can connect here, so no password of the operator's is lent out.
    const {protocol, host} = new URL(way.proxy);
    return {upstreamProxyUrl: `${protocol.replace(/^socks5?:/, 'socks5h:')}//${host}`};
  }
  const {lookup} = way;
  if (isHttp) return {dnsLookup: lookup as PrepareRequestFunctionResult['dnsLookup']};
  // The library's own tunnel would not tell why it could not connect.
  const site = dial({host: bareHost(url.hostname), port, lookup}, request.socket);
  await once(site, 'connect');
  const tunnel = createServer(browser => {
    browser
      .pipe(site)
      .on('close', () => browser.resume().end())
      .pipe(browser);
  });
  return {customConnectServer: tunnel as HttpServer};
}

function dial(options: NetConnectOpts, browser: Socket): Socket {
  const site = connect({...options, ...patientConnection, noDelay: true}).unref();
  const hangUp = (): void => void site.destroy();
  if (browser.destroyed) hangUp();
  browser.once('close', hangUp);
  return site.on('error', () => {}).once('close', () => browser.off('close', hangUp));
}

/** Carries the plain requests of one connection of a browser, so that jobs share no connection. */
class BrowserAgent extends Agent {
  fail: Fail | undefined;
  response: ServerResponse | undefined;

  constructor(private readonly browser: Socket) {
    super({keepAlive: true});
  }

  override createConnection(options: NetConnectOpts): Socket {
    const broke: Fail = error => {
      if (!this.response?.headersSent) this.fail?.(error);
    };
    return dial(options, this.browser)
      .on('error', broke)
      .on('end', () => broke(new Error('the server hung up without an answer')));
  }
}

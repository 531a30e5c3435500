import {isIP} from 'node:net';
import type {Settings} from '../../model/settings.js';
import {bareHost, isLocalName, isWithin, kindOf} from './addresses.js';

export function portOf(url: URL): number {
  return Number(url.port) || (/^(https|wss):$/.test(url.protocol) ? 443 : 80);
}

/** The operator's proxy for a URL, or nothing where it is reached directly. */
export function proxyFor(url: URL, {proxies}: Pick<Settings, 'proxies'>): string | undefined {
  const host = bareHost(url.hostname);
  const isNear = isLocalName(host) || (isIP(host) && /^(loopback|link-local)$/.test(kindOf(host)));
  if (isNear || proxies.exceptions.some(entry => covers(entry, host, portOf(url))))
    return undefined;
  return url.protocol === 'http:' ? proxies.http : proxies.https;
}

/** An entry of `NO_PROXY` is `*`, an address, a range, or a domain with all below it. */
function covers(entry: string, host: string, port: number): boolean {
  const [, name = entry, itsPort] = /^([^:]*|\[.*\]):(\d+)$/.exec(entry) ?? [];
  if (itsPort && Number(itsPort) !== port) return false;
  if (name.endsWith('*')) return host.startsWith(name.slice(0, -1));
  return isWithin(host, name) || `.${host}`.endsWith(`.${name.replace(/^\*?\.?/, '')}`);
}

import ipaddr from 'ipaddr.js';
import {Fault} from '../../model/errors.js';
import type {Settings} from '../../model/settings.js';

export type AddressRules = Pick<Settings, 'allowHosts' | 'publicOnly'>;
type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Kind = 'link-local' | 'loopback' | 'private' | 'public';

/** IPv6 ranges that lead to an IPv4 address, and the byte at which they hold it. */
const carriers: [range: string, start: number][] = [
  ['::ffff:0:0/96', 12],
  ['::ffff:0:0:0/96', 12],
  ['64:ff9b::/96', 12],
  ['64:ff9b:1::/48', 12],
  ['2002::/16', 2],
  ['::/96', 12],
];

/** A URL's host as a resolver takes it, or an address without its brackets and zone. */
export function bareHost(host: string): string {
  return host.replace(/^\[|%.*$|\]$/g, '').toLowerCase();
}

/** Browsers take these for loopback without asking a resolver. */
export function isLocalName(host: string): boolean {
  return /(^|\.)localhost\.?$/.test(host);
}

/** Whatever is not routed on the internet counts as private. */
export function kindOf(address: string): Kind {
  const range = destinationOf(address).range();
  if (range === 'linkLocal') return 'link-local';
  // A connection to 0.0.0.0 reaches this machine.
  if (range === 'loopback' || range === 'unspecified') return 'loopback';
  return range === 'unicast' ? 'public' : 'private';
}

/** Whether a host is an address, and `entry` is that address or a range around it. */
export function isWithin(host: string, entry: string): boolean {
  const [first = '', bits] = entry.split('/');
  if (!ipaddr.isValid(host) || !ipaddr.isValid(bareHost(first))) return false;
  const [address, base] = [ipaddr.process(host), ipaddr.process(bareHost(first))];
  const length = base.toByteArray().length * 8;
  const prefix = bits === undefined ? length : /^\d+$/.test(bits) ? Number(bits) : Infinity;
  return address.kind() === base.kind() && prefix <= length && address.match(base, prefix);
}

/** Throws `refused` unless a job may reach the address that a host has led to. */
export function assertMayReach(host: string, address: string, rules: AddressRules): void {
  const bare = bareHost(address);
  const kind = kindOf(bare);
  // Cloud hosts serve their credentials from link-local addresses.
  if (kind === 'public' || (kind !== 'link-local' && !rules.publicOnly)) return;
  if (rules.allowHosts.some(entry => entry === host || isWithin(bare, entry))) return;
  const place = host === bare ? `a ${kind} address` : `at the ${kind} address ${bare}`;
  const whom = kind === 'link-local' ? '' : ", which a server's jobs may not reach";
  throw new Fault(
    'refused',
    `${host} is ${place}${whom}. To allow it, add it to DROPKERB_ALLOW_HOSTS.`,
  );
}

function destinationOf(text: string): Address {
  const address = ipaddr.parse(text);
  if (address.kind() === 'ipv4' || address.range() === 'loopback') return address;
  const [, start] = carriers.find(([range]) => address.match(ipaddr.parseCIDR(range))) ?? [];
  return start ? ipaddr.fromByteArray(address.toByteArray().slice(start, start + 4)) : address;
}

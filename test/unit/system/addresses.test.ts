import fc from 'fast-check';
import {expect, test} from 'vitest';
import {assertMayReach, bareHost, kindOf} from '../../../src/system/network/addresses.js';
import {proxyFor} from '../../../src/system/network/proxies.js';
import {readSettings} from '../../../src/system/settings.js';

const kinds = {
  'link-local': '169.254.0.1 fe80::1 febf::1 [fe80::1%eth0] ::ffff:169.254.9.9 64:ff9b::a9fe:1',
  loopback: '127.0.0.1 127.255.0.9 0.0.0.0 0.1.2.3 ::1 :: ::ffff:7f00:1 ::127.0.0.1 2002:7f00:1::',
  private: '10.0.0.1 172.31.0.1 192.168.1.1 100.64.0.1 224.0.0.1 255.255.255.255 fd00::1 fec0::1',
  public: '169.253.255.255 172.32.0.1 11.0.0.1 2606:4700::1 ::ffff:11.0.0.1 64:ff9b::b00:1',
};
const cases = Object.entries(kinds).flatMap(([kind, list]) =>
  list.split(' ').map(address => [address, kind]),
);

function allows(address, publicOnly, allowHosts: string[] = []) {
  try {
    assertMayReach('box', address, {publicOnly, allowHosts});
    return true;
  } catch (error) {
    expect(error).toMatchObject({code: 'refused', message: expect.stringContaining('ALLOW_HOSTS')});
    return false;
  }
}

test.each(cases)('%s is %s', (address, kind) => {
  expect(kindOf(bareHost(address))).toBe(kind);
  expect(allows(address, false)).toBe(kind !== 'link-local');
  expect(allows(address, true)).toBe(kind === 'public');
  expect(allows(address, true, ['box'])).toBe(true);
});

test('an IPv4 address is the same however a URL spells it', () => {
  const firstBytes = fc.constantFrom([169, 254], [127, 0], [10, 9], [192, 168], [0, 0], [11, 1]);
  const property = fc.property(firstBytes, fc.nat(255), fc.nat(255), ([a, b], c, d) => {
    const dotted = [a, b, c, d].join('.');
    const whole = Buffer.from([a, b, c, d]).readUInt32BE();
    const octal = [a, b, c, d].map(byte => `0${byte.toString(8)}`).join('.');
    const spellings = [whole, `0x${whole.toString(16)}`, octal, `${a}.${b}.${c * 256 + d}`];
    for (const host of [...spellings, `${dotted}.`, `[::FFFF:${dotted}]`, `[64:ff9b::${dotted}]`])
      expect(kindOf(bareHost(new URL(`http://${host}/`).hostname))).toBe(kindOf(dotted));
  });
  fc.assert(property, {seed: 7});
});

test.each([
  ['10.20.3.4', '10.20.0.0/16', true],
  ['::ffff:10.20.3.4', '10.20.3.4', true],
  ['fd00::1', '[fd00:0::1]', true],
  ['10.21.3.4', '10.20.0.0/16', false],
  ['10.21.3.4', '10.20.0.0/', false],
  ['10.21.3.4', '10.21.3.4/99', false],
  ['10.21.3.4', '::/0', false],
  ['10.21.3.4', 'ox', false],
])('%s with the exception %s is allowed: %s', (address, entry, allowed) => {
  expect(allows(address, true, [entry])).toBe(allowed);
});

test.each([
  ['http://shop.test/', '', 'http://plain.test:3128'],
  ['https://shop.test/', 'hop.test,shop.test:80', 'http://secure.test'],
  ['https://www.shop.test/', 'SHOP.test', undefined],
  ['https://www.shop.test/', 'other.test, .shop.test:443', undefined],
  ['https://www.shop.test/', '*.shop.test', undefined],
  ['https://10.1.2.3/', '10.0.0.0/8', undefined],
  ['https://[fd00::1]/', 'fd00::1', undefined],
  ['https://shop.test/', '*', undefined],
  ['http://app.localhost/', '', undefined],
  ['http://127.0.0.2/', '', undefined],
])('%s with NO_PROXY=%s goes through %s', (url, NO_PROXY, proxy) => {
  const variables = {http_proxy: 'plain.test:3128', HTTPS_PROXY: 'http://secure.test', NO_PROXY};
  expect(proxyFor(new URL(url), readSettings(variables, import.meta.dirname))).toBe(proxy);
});

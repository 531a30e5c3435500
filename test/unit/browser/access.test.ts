import {expect, test} from 'vitest';
import {assertMayReach, hostResolverRules} from '../../../src/browser/session/access.js';

test.each(['169.254.0.1', 'fe80::1', '[fe80::1%eth0]', '::ffff:169.254.9.9'])(
  '%s is refused unless the operator allows it',
  address => {
    expect(() => assertMayReach('box', address, {allowHosts: []})).toThrow('DROPKERB_ALLOW_HOSTS');
    expect(() => assertMayReach('box', address, {allowHosts: ['box']})).not.toThrow();
  },
);

test.each(['127.0.0.1', '169.253.255.255', '::1', '2001:db8::1'])('%s is allowed', address => {
  expect(() => assertMayReach('box', address, {allowHosts: []})).not.toThrow();
});

test('the browser is told to refuse link-local literals, but for the allowed ones', () => {
  expect(hostResolverRules({allowHosts: ['169.254.7.7']})).toMatch(
    /^MAP 169\.254\.\* ~NOTFOUND, .*EXCLUDE 169\.254\.7\.7$/,
  );
});

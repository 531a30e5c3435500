import {inflateRawSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {queueUrlOf} from '../../../src/cli/queue-url.js';
import {assertMayTravel} from '../../../src/fleet/dispatch/credentials.js';
import {Seal} from '../../../src/fleet/wire/seal.js';

const key = 'a key of the whole fleet';

test.each([key, undefined])('a letter opens only whole, and for its addressee (key: %s)', key => {
  const [sender, addressee, other] = [1, 2, 3].map(() => new Seal(key));
  const letter = sender.close(addressee.address, {password: 'open-sesame'});
  expect(addressee.open(letter)).toEqual({
    from: sender.address,
    content: {password: 'open-sesame'},
  });
  expect(other.open(letter)).toBeUndefined();
  for (const position of letter.keys()) {
    const damaged = Buffer.from(letter);
    damaged[position] ^= 1;
    expect(addressee.open(damaged)).toBeUndefined();
    expect(unpacked(letter.subarray(position))).not.toContain('sesame');
  }
});

test("nobody without the fleet's key can write to a member, or read from one", () => {
  const [member, stranger] = [new Seal(key), new Seal(undefined)];
  expect(member.open(stranger.close(member.address, 1))).toBeUndefined();
  expect(stranger.open(member.close(stranger.address, 1))).toBeUndefined();
  expect(() => new Seal('short')).toThrow('at least 16 characters');
});

const typing = (selector, what) => [{type: 'text', selector, what}];
const stored = {origins: [{origin: 'https://a.test', localStorage: [{name: 't', value: 'abc'}]}]};

test.each([
  [{auth: {basic: {username: 'me', password: 'abc'}}}, '"auth"'],
  [{auth: {basic: {username: 'me', password: 'me'}}}, '"auth"'],
  [{auth: {cookies: [{name: 'sid', value: 'abc'}]}}, '"auth"'],
  [{auth: {storageState: stored}}, '"auth"'],
  [{login: {acts: typing('#pwd', 'abc')}}, 'its login'],
  [{acts: typing('[type=password]', 'abc')}, 'act 0'],
  [{auth: {basic: {username: 'me', password: '__PW__'}}}, undefined],
  [{auth: {headers: {authorization: 'Bearer __TOKEN__'}}}, undefined],
  [{login: {acts: [...typing('#user', 'me'), ...typing('#pwd', '__PW__')]}}, undefined],
])('%j needs a key for %s', (more, place) => {
  const travel = key => () => assertMayTravel({acts: [], ...more}, {fleet: {key}});
  expect(travel(key)).not.toThrow();
  if (place) expect(travel(undefined)).toThrow(`a credential in ${place},`);
  else expect(travel(undefined)).not.toThrow();
});

test.each(['redis://:hunter/2@host', 'redis://:hunter#2@host', 'http://:hunter@host', 'hunter'])(
  'the queue %s is refused, and not quoted',
  text => {
    expect(() => queueUrlOf(text, {fleet: {}})).toThrow(/^--queue must be like (?!.*hunter)/);
  },
);

function unpacked(bytes: Buffer): string {
  try {
    return `${bytes}${inflateRawSync(bytes)}`;
  } catch {
    return `${bytes}`;
  }
}

import {expect, test} from 'vitest';
import {queueUrlOf} from '../../../src/cli/queue-url.js';
import {assertMayTravel} from '../../../src/fleet/dispatch/credentials.js';

const key = 'a key of the whole fleet';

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

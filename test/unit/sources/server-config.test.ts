import {expect, test} from 'vitest';
import {serverConfigOf} from '../../../src/sources/server/config.js';
import {readSettings} from '../../../src/system/settings.js';

const urls = {NETWATCH_URL_JOB: 'https://a.test/job', NETWATCH_URL_REPORT: 'https://a.test/report'};
const configOf = (variables: object) =>
  serverConfigOf(readSettings({...urls, ...variables}, import.meta.dirname).server);
const [TYPE, ID, SECRET] = ['AUTH_TYPE', 'WORKER_ID', 'WORKER_SECRET'].map(
  end => `NETWATCH_${end}`,
);

test.each([
  [{}, {}, ['NETWATCH_AUTH_TYPE is not set']],
  [{[TYPE]: 'none', [ID]: 'w', [SECRET]: 's'}, {workerId: 'w'}, []],
  [{[TYPE]: 'PATHBODY', [SECRET]: 's'}, {agentPW: 's'}, []],
  [{[TYPE]: 'header', [ID]: 'w', [SECRET]: 's'}, {workerId: 'w', basic: 'w:s'}, []],
  [{AGENT: 'a', NETWATCH_URL_AUTH: 'u'}, {workerId: 'a', agentPW: 'u'}, ['AGENT', 'URL_AUTH']],
  [
    {[TYPE]: 'header', [ID]: 'w', AGENT: 'a', NETWATCH_URL_AUTH: 'u'},
    {workerId: 'w', basic: 'w:u'},
    ['URL_AUTH'],
  ],
])('%j gives %j', (variables, credentials, warned) => {
  const {workerId, agentPW, basic, warnings} = configOf(variables);
  expect({workerId, agentPW, basic}).toEqual(credentials);
  expect(warnings).toEqual(warned.map(text => expect.stringContaining(text)));
});

test.each([
  [{[SECRET]: 'hush'}, TYPE],
  [{[TYPE]: 'hush'}, TYPE],
  [{[TYPE]: 'pathBody'}, SECRET],
  [{[TYPE]: 'header', [SECRET]: 'hush'}, ID],
  [{[TYPE]: 'header', [SECRET]: 'hush', [ID]: 'a:b'}, 'no colon'],
  [{NETWATCH_URL_JOB: 'a.test/hush'}, 'NETWATCH_URL_JOB'],
  [{NETWATCH_URL_REPORT: ''}, 'NETWATCH_URL_REPORT'],
])('%j is refused, with no value quoted', (variables, named) => {
  expect(() => configOf(variables)).toThrow(named);
  expect(() => configOf(variables)).not.toThrow('hush');
});

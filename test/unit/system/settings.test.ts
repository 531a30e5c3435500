import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {afterAll, expect, test} from 'vitest';
import {readSettings} from '../../../src/system/settings.js';

const folder = mkdtempSync(join(tmpdir(), 'dropkerb-settings-'));
afterAll(() => rmSync(folder, {recursive: true}));

test.each(['utf8', 'utf16le'])('the environment beats a .env file saved as %s', encoding => {
  writeFileSync(
    join(folder, '.env'),
    '\ufeffJOBDIR=in\r\nREPORTDIR=out\r\nPRESCAN_SCROLL=Yes\r\n',
    encoding,
  );
  expect(readSettings({REPORTDIR: 'elsewhere'}, folder)).toMatchObject({
    jobsDir: join(folder, 'in'),
    reportsDir: join(folder, 'elsewhere'),
    jobDefaults: {scroll: true},
  });
});

test('a wrong value is refused with what it may be', () => {
  expect(() => readSettings({ISOLATION: 'tab'}, folder)).toThrow(
    'one of auto, process, browser, page',
  );
  expect(() => readSettings({NAV_TIMEOUT: '10s'}, folder)).toThrow('NAV_TIMEOUT is "10s"');
});

test('secrets are listed with their origins, and a wrong entry is not quoted', () => {
  const listed = {
    DROPKERB_SECRETS: 'KEY@https://a.example/login, KEY@http://b.example:81',
    KEY: 'x',
  };
  expect(readSettings(listed, folder).secrets).toEqual([
    {name: 'KEY', origins: ['https://a.example', 'http://b.example:81'], value: 'x'},
  ]);
  expect(() => readSettings({DROPKERB_SECRETS: 'hunter2'}, folder)).toThrow(
    /^Entry 1 (?!.*hunter2)/,
  );
});

test('a model key alone does not let page text leave the machine', () => {
  expect(readSettings({ANTHROPIC_API_KEY: 'k'}, folder).services.model).toBeUndefined();
  expect(
    readSettings({ANTHROPIC_API_KEY: 'k', DROPKERB_ALLOW_MODEL: 'true'}, folder).services.model,
  ).toMatchObject({key: 'k'});
});

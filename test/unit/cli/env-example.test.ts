import {readFileSync} from 'node:fs';
import {parseEnv} from 'node:util';
import {expect, test} from 'vitest';
import {packagePath} from '../../../src/system/package.js';
import {readSettings} from '../../../src/system/settings.js';
import {workshop} from '../../support/workshop.js';

const example = readFileSync(packagePath('docs/env.example'), 'utf8');
const variables = parseEnv(example.replace(/^# (?=[A-Z\d_]+=)/gm, ''));

test('env.example lists every variable that is read, and no other', () => {
  const source = readFileSync(packagePath('src/system/settings.ts'), 'utf8');
  const read = [...source.matchAll(/\(\s*'([A-Z][A-Z\d_]+)'/g)].map(([, name]) => name);
  const listed = [...example.matchAll(/^# ([A-Z][A-Z\d_]+)=/gm)].map(([, name]) => name);
  expect(listed.toSorted()).toEqual([...new Set(read)].sort());
});

test('its values are valid, and a copy of it changes nothing', () => {
  const shop = workshop();
  const defaults = readSettings({}, shop.dir);
  expect(readSettings(variables, shop.dir).secrets).toHaveLength(1);
  shop.write('.env', example);
  expect(readSettings({}, shop.dir)).toEqual(defaults);
});

import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {expect, test} from 'vitest';
import {packagePath} from '../../../src/system/package.js';

test('docs/rules.md is what scripts/write-rule-docs.mjs writes', () => {
  const script = packagePath('scripts/write-rule-docs.mjs');
  const current = execFileSync(process.execPath, [script, '--print'], {encoding: 'utf8'});
  expect(readFileSync(packagePath('docs/rules.md'), 'utf8')).toBe(current);
});

import {execFileSync} from 'node:child_process';
import {mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {expect, it, onTestFinished} from 'vitest';

const many = (count, defect, more = {}) =>
  Array.from({length: count}, (_, at) => ({
    id: `${defect}-${at}`,
    defect,
    outcome: 'failed',
    level: 'AA',
    ...more,
  }));

it('draws certain A and AA findings by a seed, evenly over the defects', () => {
  const folder = mkdtempSync(join(tmpdir(), 'sampler-'));
  onTestFinished(() => rmSync(folder, {recursive: true}));
  const file = join(folder, 'report.json');
  const findings = [
    ...many(50, 'common'),
    ...many(9, 'usual'),
    ...many(1, 'rare'),
    ...many(9, 'doubted', {outcome: 'cantTell'}),
    ...many(9, 'enhanced', {level: 'AAA'}),
  ];
  writeFileSync(file, JSON.stringify({findings}));
  const draw = seed => {
    const args = ['scripts/sample-findings.mjs', file, '--size', '5', '--seed', seed];
    return JSON.parse(execFileSync(process.execPath, args, {encoding: 'utf8'}));
  };

  const sample = draw('1');
  expect(sample.map(({defect}) => defect).sort()).toEqual([
    'common',
    'common',
    'rare',
    'usual',
    'usual',
  ]);
  expect(draw('1')).toEqual(sample);
  expect(draw('2')).not.toEqual(sample);
});

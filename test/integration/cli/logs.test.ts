import {expect, test} from 'vitest';
import {page, useSite} from '../../support/site.js';
import {until, workshop} from '../../support/workshop.js';

const site = useSite({'/': page('<p>Fine</p>')});
const key = 'a-key-that-the-fleet-shares';

test('a structured log is one object a line, with no secret and nothing that a terminal obeys', async () => {
  const shop = workshop();
  shop.drop('good.json', {url: site.url('/'), engines: ['axe']});
  shop.drop(`${key}\u009b2J\u202e.json`, {url: 7});
  const watcher = shop.start(['watch'], {DROPKERB_LOG_FORMAT: 'json', DROPKERB_FLEET_KEY: key});
  await until(() => /"reported"/.test(watcher.output.stdout));
  const {stdout, stderr} = await watcher.stop();

  expect(stderr).toBe('');
  expect(stdout).not.toMatch(new RegExp(`${key}|[\u009b\u202e]`));
  const lines = stdout
    .trimEnd()
    .split('\n')
    .map(line => JSON.parse(line));
  const {run} = shop.json('reports/raw/good.json');
  for (const {time, level, worker} of lines) {
    expect(new Date(time).toISOString()).toBe(time);
    expect(['info', 'warn', 'error']).toContain(level);
    expect(worker).toMatch(new RegExp(`.-${watcher.child.pid}$`));
  }
  expect(lines.filter(({job}) => job === 'good.json')).toMatchObject([
    {event: 'started', run: run.id, attempt: 1},
    {event: 'reported', run: run.id, id: 'good', verdict: 'passed', folder: run.folder},
  ]);
  expect(lines.find(({level}) => level === 'error')).toMatchObject({
    job: '__DROPKERB_FLEET_KEY__\u009b2J\u202e.json',
    event: 'rejected',
    message: expect.stringContaining('__DROPKERB_FLEET_KEY__'),
  });
  expect(lines).toContainEqual(expect.objectContaining({level: 'info', message: 'Stopping.'}));
});

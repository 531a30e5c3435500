import {pathToFileURL} from 'node:url';
import {expect, it, onTestFinished} from 'vitest';
import {Dispatcher} from '../../../src/fleet/dispatch/dispatcher.js';
import {fleet} from '../../support/fleet.js';
import {settingsFrom} from '../../support/scan.js';
import {page} from '../../support/site.js';
import {quickly} from '../../support/sites.js';
import {bin} from '../../support/workshop.js';

it('has a worker check what it is sent, under its own rules', async () => {
  const {shop, url, worker} = await fleet();
  await worker();
  const dispatcher = new Dispatcher({url: new URL(url), settings: settingsFrom(), leaseMs: 60_000});
  onTestFinished(() => dispatcher.close());
  const send = (task, job) =>
    dispatcher.send({
      assignment: {task, job, run: {id: 'run', folder: null}, warnings: []},
      context: {signal: new AbortController().signal},
      lookups: {past: () => undefined},
      maxAttempts: 1,
    });
  shop.write('private.html', page(''));
  const file = pathToFileURL(shop.path('private.html')).href;
  const job = {...quickly, url: file};
  const storage = {storageState: shop.path('private.html')};

  await Promise.all([
    expect(send({kind: 'job'}, {...job, acts: [{type: 'shell'}]})).rejects.toMatchObject({
      code: 'invalid-job',
    }),
    expect(send({kind: 'probe', url: file, storage}, job)).rejects.toThrow('cannot read'),
    expect(send({kind: 'fetch', url: file}, job)).rejects.toThrow('DROPKERB_FILE_ROOT'),
    expect(send({kind: 'job'}, job)).resolves.toMatchObject({report: {verdict: 'inconclusive'}}),
  ]);
});

it('loads BullMQ only for --queue', async () => {
  const {shop, url} = await fleet();
  const spy = `process.on('exit', () => console.log(Object.keys(require.cache).join()))`;
  shop.write('spy.cjs', spy);
  const loaded = async (...args: string[]) =>
    (await shop.node(['--require', './spy.cjs', bin, 'watch', '--drain', ...args]).ended).stdout;
  const [without, withQueue] = await Promise.all([loaded(), loaded('--queue', url)]);
  expect(without).toContain('spy.cjs');
  expect(without).not.toMatch(/bullmq|ioredis/);
  expect(withQueue).toContain('bullmq');
});

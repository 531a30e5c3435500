import {expect, test} from 'vitest';
import {newRunId} from '../../../src/sources/identity.js';
import {Spool} from '../../../src/sources/server/spool.js';
import {workshop} from '../../support/workshop.js';

test("a polled job's write is known to whoever takes it next", async () => {
  const {dir} = workshop();
  const [first, second] = [new Spool(dir, 'first'), new Spool(dir, 'second')];
  await first.add({runId: newRunId(), fileName: 'a.json'}, Buffer.from('{}'));
  const file = await first.take((await first.list())[0]);
  expect(await file.recordWrite(3)).toBe(true);
  expect([await file.isHeld(), await first.list(), await second.list()]).toEqual([true, [], []]);

  await file.giveBack();
  const taken = await second.take((await second.list())[0]);
  expect(taken.record).toMatchObject({lastWrite: 3, attempt: 1});
  expect(await file.recordWrite(4)).toBe(false);
  await taken.remove();
});

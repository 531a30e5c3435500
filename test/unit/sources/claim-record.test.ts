import fc from 'fast-check';
import {expect, test} from 'vitest';
import {
  claimFileName,
  firstClaimRecord,
  parseClaimName,
} from '../../../src/sources/claim-record.js';
import {newRunId, newWorkerName, timeOfRun} from '../../../src/sources/identity.js';

test('a claim record fits in a file name and reads back the same', () => {
  const stem = fc.oneof(
    fc.string({unit: 'binary', maxLength: 250, size: 'max'}),
    fc.string({unit: fc.constantFrom('@', '1', 'a', '\n')}),
  );
  fc.assert(
    fc.property(stem, fc.option(fc.nat(10_000), {nil: undefined}), (text, lastWrite) => {
      const record = {
        ...firstClaimRecord(`${text}.json`, newWorkerName().padEnd(46, 'w')),
        lastWrite,
      };
      expect(Buffer.byteLength(claimFileName(record))).toBeLessThanOrEqual(255);
      expect(parseClaimName(claimFileName(record))).toEqual(record);
    }),
    {seed: 2},
  );
});

test('a run id tells when it was made', () => {
  expect(Math.abs(timeOfRun(newRunId()).getTime() - Date.now())).toBeLessThan(5000);
});

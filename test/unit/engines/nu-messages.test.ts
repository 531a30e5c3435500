import {expect, test} from 'vitest';
import {selectMessages} from '../../../src/engines/nu/messages.js';

test('a random guess at the language is dropped, and advice on a missing one is kept', async () => {
  const [guess, advice] = [
    'This document appears to be written in German but the html start tag has lang="en".',
    'This document appears to be written in English. Consider adding lang="en".',
  ].map(message => ({type: 'info', message}));
  expect(await selectMessages([guess, advice], undefined, new AbortController().signal)).toEqual([
    advice,
  ]);
});

import {diffArrays} from 'diff';
import fc from 'fast-check';
import {expect, it} from 'vitest';
import {diffAria} from '../../../src/analysis/aria-diff.js';

const numbered = (count, word) => Array.from({length: count}, (_, at) => `- ${word} ${at}`);

it('places each change in the later snapshot', () => {
  expect(diffAria('- a\n- b\n- c', '- a\n- x\n- c\n- d').changes).toEqual([
    {type: 'removed', line: 1, text: '- b'},
    {type: 'added', line: 1, text: '- x'},
    {type: 'added', line: 3, text: '- d'},
  ]);
});

it('gives a shortest list of changes that turns one snapshot into the other', () => {
  const lines = fc.array(fc.constantFrom(...'abcdefg'), {maxLength: 12});
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      const {changes, addedLineCount, removedLineCount} = diffAria(
        before.join('\n'),
        after.join('\n'),
      );
      const patched = [...before];
      for (const {type, line, text} of changes) {
        if (type === 'added') patched.splice(line, 0, text);
        else expect(patched.splice(line, 1)).toEqual([text]);
      }
      expect(patched).toEqual(after);
      const shortest = diffArrays(before, after);
      expect(addedLineCount).toBe(shortest.flatMap(edit => (edit.added ? edit.value : [])).length);
      expect(changes).toHaveLength(addedLineCount + removedLineCount);
    }),
    {seed: 3, numRuns: 500},
  );
});

it.each([
  ['wholly different', numbered(20_000, 'link')],
  ['in reverse order', numbered(20_000, 'text').reverse()],
])(
  'lists 500 changes and counts all when 20,000 lines are %s',
  (_, after) => {
    const framed = lines => ['- banner', ...lines, '- footer'].join('\n');
    const diff = diffAria(framed(numbered(20_000, 'text')), framed(after));
    expect(diff).toMatchObject({addedLineCount: 20_000, removedLineCount: 20_000, truncated: true});
    expect(diff.changes).toHaveLength(500);
  },
  10_000,
);

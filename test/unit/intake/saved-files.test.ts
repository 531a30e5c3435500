import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {parseJsonFile} from '../../../src/intake/parse.js';
import {describeProblem} from '../../../src/intake/problem.js';
import {readJob} from '../../../src/intake/read-job.js';
import {normalForm, readText, url} from '../../support/job-reading.js';

const job = {
  what: 'Zoë’s shop',
  url,
  creationTimeStamp: '270314T0905',
  executionTimeStamp: '270315T0000',
  device: {id: 'iPhone 15'},
  strict: false,
  execution: {quality: {a11y: {mode: 'fail', level: 'AA', maxTotal: 12}}},
  waivers: [{rule: 'image-alt', reason: 'Logo', expires: '2027-06-30'}],
  acts: [
    {type: 'wait', what: 'title', which: 'Shop'},
    {type: 'test', which: 'nuVal'},
  ],
};
const clean = JSON.stringify(job, null, 2);
const utf16 = Buffer.from(`\uFEFF${clean}`, 'utf16le');

describe('a file as people save it', () => {
  it.each(
    Object.entries({
      'a byte-order mark': `\uFEFF${clean}`,
      'UTF-16LE': utf16,
      'UTF-16BE': Buffer.from(utf16).swap16(),
      CRLF: clean.replaceAll('\n', '\r\n'),
      comments: `// nightly\n${clean.replace('{', '{ /* the shop */')} // end`,
      'trailing commas': clean.replace(/(["\d\]}])\n/g, '$1,\n'),
      'spaces around the URL': clean.replace(url, ` HTTPS://example.org/\u00a0`),
      'keys in upper case': clean.replace(/"\w+":/g, key => key.toUpperCase()),
      'listed values in another case': clean.replace(
        /"(fail|wait|title|test|nuVal|iPhone 15)"/g,
        value => value.toUpperCase(),
      ),
      'quoted numbers and booleans': clean.replace(/: (12|false)/g, ': "$1"'),
      'ISO dates': clean
        .replace('270314T0905', '2027-03-14T10:05:59.5+01:00')
        .replace('270315T0000', '2027-03-15')
        .replace('2027-06-30', '2027-06-30T00:00:00Z'),
      'the same page twice': clean.replace('{', `{"target": {"url": " ${url}"},`),
    }),
  )('gives the same job with %s', async (_name, content) => {
    expect(Buffer.from(content).equals(Buffer.from(clean))).toBe(false);
    expect(await readJob(Buffer.from(content), 'job.json')).toStrictEqual({
      job: await normalForm(job),
      warnings: [],
    });
  });

  it.each([
    ['', 'The file is empty'],
    [Buffer.from('{"what": "Zoë"}', 'latin1'), 'not valid UTF-8'],
    [Buffer.from('{"a": 1}', 'utf16le'), 'UTF-16 with no byte-order mark'],
    ['{\n  “url”: “x”\n}', 'Line 2, column 3: This is a curly quote'],
    ["{'url': 'x'}", 'no single quotes'],
    ['```json\n{}\n```', 'Markdown code fence'],
    ['{"strict": True}', 'Write true, false or null'],
    ['{"a":\u00a01}', 'invisible character'],
    ['{"url": "file://C:\\site"}', 'Write a backslash as two'],
    ['{"a": 1\r\n "b": 2}', 'Line 2, column 2: A comma is missing'],
    ['{"a": [1, 2', 'ends before the job does'],
    ['{} {}', 'A file holds one job'],
  ])('names the cause of %j', async (content, cause) => {
    const reading = await readJob(Buffer.from(content), 'job.json');
    expect(reading).toMatchObject({unreadable: true});
    expect(reading.job ? [] : reading.problems.map(each => describeProblem(each))).toEqual([
      expect.stringContaining(cause),
    ]);
  });

  it('is unreadable wherever it is cut short', async () => {
    const bytes = Buffer.from(clean);
    for (let length = 0; length < bytes.length; length++) {
      expect(await readJob(bytes.subarray(0, length), 'a.json')).toMatchObject({unreadable: true});
    }
  });

  it('lists every fault in order, each where it is written', async () => {
    const reading = await readText(
      [
        '{',
        `  "URL": "${url}", "url": "${url}",`,
        '  /* a comment',
        '     of two lines */ "Standard": "some",',
        '  "acts": [',
        '    {"type": "checkbox"},',
        '    {"type": "press"}, {"type": "page", "type": "page"}',
        '  ]',
        '}',
      ].join('\r\n'),
    );
    expect(reading).toMatchObject({
      unreadable: false,
      problems: [
        {line: 2, column: 34, message: 'url is given twice.'},
        {line: 4, column: 22, path: ['standard'], fix: 'Write "only", "also" or "no".'},
        {line: 6, column: 5, path: ['acts', 0]},
        {line: 7, column: 5, message: 'acts[1].which is missing.'},
        {line: 7, column: 41, message: 'acts[2].type is given twice.'},
      ],
    });
  });

  it('parses any JSON as JSON.parse does', () => {
    fc.assert(
      fc.property(fc.json({maxDepth: 6}), text => {
        expect(parseJsonFile(Buffer.from(text))).toEqual({value: JSON.parse(text)});
      }),
      {seed: 1, numRuns: 300},
    );
  });
});

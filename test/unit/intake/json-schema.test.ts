import {createRequire} from 'node:module';
import {Ajv} from 'ajv';
import addFormats from 'ajv-formats';
import {expect, it} from 'vitest';
import {sampleJobs} from '../../../src/demo/sample-jobs.js';
import {faultsOf, normalForm, url} from '../../support/job-reading.js';

const schema = createRequire(import.meta.url)('dropkerb/job.schema.json');
const ajv = addFormats(new Ajv({keywords: ['allowComments', 'allowTrailingCommas']}));
const validate = ajv.compile(schema);

it.each([
  {$schema: './job.schema.json', url},
  {target: {url}, own: 1, executionTimeStamp: '2027-03-14', device: {id: 'Pixel 7'}},
  ...sampleJobs('http://127.0.0.1:1').standalone.map(sample => sample.job),
])('accepts job %# as it is written and in normal form', async job => {
  expect(validate(job) || validate.errors).toBe(true);
  expect(validate(await normalForm(job)) || validate.errors).toBe(true);
});

it.each([
  {url: 'example.org'},
  {engines: ['axes']},
  {device: {id: 'Brick'}},
  {creationTimeStamp: 'today'},
  {acts: [{type: 'press'}]},
  {acts: [{type: 'test', which: 'axe', detailLevel: 5}]},
  {execution: {quality: {a11y: {mod: 'fail'}}}},
  {waivers: [{rule: 'a', reason: 'b', expires: 'soon'}]},
])('refuses %j, as the validator does', async properties => {
  expect(validate({url, ...properties})).toBe(false);
  expect(await faultsOf(properties)).toHaveLength(1);
});

it('has help for every property of a job', () => {
  const undescribed = Object.keys(schema.properties).filter(
    key => !schema.properties[key].description,
  );
  expect(undescribed).toEqual([]);
});

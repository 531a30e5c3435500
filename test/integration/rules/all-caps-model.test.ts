import {expect, test} from 'vitest';
import {instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const secret = 'correct-horse-battery';
const texts = ['NASA flies', `STOP now, says ${secret}`, 'UNHCRWFP is an acronym', 'Quiet'];
const paragraphs = list => page(`${list.map(text => `<p>${text}</p>`).join('')}<p>End</p>`);

const site = useSite({
  '/few': paragraphs(texts),
  '/many': paragraphs(Array.from({length: 150}, () => 'STOP')),
  '/broken/v1/messages': (_request, response) => response.writeHead(529).end('{}'),
  '/model/v1/messages': (_request, response) => {
    const {messages, tool_choice} = JSON.parse(site.requests.at(-1).body);
    const ratings = JSON.parse(messages[0].content).map(({index, text}) => ({
      index,
      chance: text.includes('STOP') ? 0.8 : 0.79,
    }));
    const content = [{type: 'tool_use', id: 'toolu_1', name: tool_choice.name, input: {ratings}}];
    response.end(JSON.stringify({content, usage: {input_tokens: 30, output_tokens: 20}}));
  },
});
const scan = useScanner();

async function rate(path, env) {
  const [calls, before] = [[], site.requests.length];
  const acts = [{type: 'test', which: 'testaro', rules: ['y', 'allCaps']}];
  const report = await scan(
    {url: site.url(path), navigation: {waitUntil: 'load'}, acts},
    {
      env: {
        ANTHROPIC_API_KEY: 'stand-in-key',
        ANTHROPIC_BASE_URL: site.url('/model'),
        DROPKERB_SECRETS: `WORD@${site.origin}`,
        WORD: secret,
        ...env,
      },
      onCall: call => calls.push(call),
    },
  );
  return {
    instances: instancesOf(report),
    data: testsOf(report)[0].data.ruleData.allCaps,
    modelCalls: calls.filter(({kind}) => kind === 'model'),
    posts: site.requests.slice(before).filter(({method}) => method === 'POST'),
  };
}

const allowed = {DROPKERB_ALLOW_MODEL: 'true'};

test('a key alone sends nothing', async () => {
  const {instances, posts} = await rate('/few', {});
  expect(posts).toEqual([]);
  expect(instances.map(({element}) => element.text)).toEqual([texts[2]]);
});

test('an allowed model decides, in a logged call that holds no secret', async () => {
  const {instances, data, modelCalls, posts} = await rate('/few', allowed);
  expect(instances).toMatchObject([
    {
      outcome: 'cantTell',
      uncertainty: 'judgement-required',
      element: {pathID: '/html/body/main[1]/p[2]'},
    },
  ]);
  expect(data).toEqual({aiModelUsage: {inputTokens: 30, outputTokens: 20}});
  expect(modelCalls).toHaveLength(1);
  expect(posts[0].headers['x-api-key']).toBe('stand-in-key');
  expect(posts[0].body).toContain('STOP now');
  expect(posts[0].body).not.toMatch(/horse|Quiet/);
});

test('the rate among 100 texts is projected onto the rest', async () => {
  const {instances, data} = await rate('/many', allowed);
  expect(data.leftOut).toEqual({count: 50, estimatedViolations: 50});
  expect(instances).toHaveLength(101);
  expect(instances.at(-1)).toMatchObject({count: 50, element: undefined});
});

test('a failed call falls back to counting capitals', async () => {
  const {instances, data} = await rate('/few', {
    ...allowed,
    ANTHROPIC_BASE_URL: site.url('/broken'),
  });
  expect(data).toEqual({aiError: expect.stringContaining('529')});
  expect(instances.map(({element}) => element.text)).toEqual([texts[2]]);
});

import {z} from 'zod';
import {browserID, count, open, target, text, url} from './fields.js';

/** `[path]` or `[path, operator, criterion]`. Any other shape is valid, and false. */
const condition = z.array(z.unknown());

const common = {name: text.optional(), what: text.optional()};

const onElement = {
  ...common,
  which: text.optional(),
  selector: text.optional(),
  index: count.optional(),
  optional: z.boolean().optional(),
  frame: text.optional(),
};

const typing = {...onElement, what: text, clear: z.boolean().optional()};

const test = {
  ...common,
  type: z.literal('test'),
  rules: z.array(text).optional(),
  launch: open({browserID: browserID.optional(), target: target.optional()}).optional(),
  target: target.optional(),
  scope: z.enum(['page', 'changed']).optional(),
  expect: z.array(condition).optional(),
};

const testAct = z.discriminatedUnion('which', [
  open({...test, which: z.enum(['alfa', 'aslint', 'ed11y', 'htmlcs', 'pour', 'surea11y'])}),
  open({...test, which: z.literal('axe'), detailLevel: z.int().min(0).max(4).default(2)}),
  open({...test, which: z.literal('ibm'), withItems: z.boolean().default(true)}),
  open({...test, which: z.enum(['nuVal', 'nuVnu']), withSource: z.boolean().optional()}),
  open({
    ...test,
    which: z.literal('qualWeb'),
    stealth: z.boolean().optional(),
    adBlock: z.boolean().optional(),
  }),
  open({
    ...test,
    which: z.literal('testaro'),
    withItems: z.boolean().default(true),
    stopOnFail: z.boolean().default(false),
    args: z.record(z.string(), z.array(z.unknown())).optional(),
    retries: count.max(10).optional(),
  }),
  open({
    ...test,
    which: z.literal('wave'),
    reportType: z.int().min(1).max(4).default(4),
    url: url.optional(),
    prescript: text.optional(),
    postscript: text.optional(),
  }),
]);

export const act = z.discriminatedUnion('type', [
  open({
    ...common,
    type: z.literal('launch'),
    target: target.optional(),
    browserID: browserID.optional(),
    shoot: open({}).optional(),
  }),
  open({...common, type: z.literal('url'), which: url, id: text.optional()}),
  open({...onElement, type: z.literal('button')}),
  open({...onElement, type: z.literal('checkbox')}),
  open({...onElement, type: z.literal('radio')}),
  open({...onElement, type: z.literal('link')}),
  open({...onElement, type: z.literal('hover')}),
  open({...onElement, type: z.literal('select'), what: text}),
  open({...typing, type: z.literal('text')}),
  open({...typing, type: z.literal('search')}),
  open({
    ...onElement,
    type: z.literal('focus'),
    what: z.enum(['a', 'button', 'input', 'select']),
  }),
  open({...common, type: z.literal('press'), which: text, again: count.max(1000).optional()}),
  open({
    ...common,
    type: z.literal('presses'),
    navKey: text,
    withItems: z.boolean().default(true),
    which: z.array(text).optional(),
    text: text.optional(),
    action: text.optional(),
  }),
  open({...common, type: z.literal('reveal')}),
  open({...common, type: z.literal('page')}),
  open({...common, type: z.literal('state'), which: z.enum(['loaded', 'idle'])}),
  open({
    ...common,
    type: z.literal('wait'),
    what: z.enum(['url', 'title', 'body', 'selector']),
    which: text,
    state: z.enum(['visible', 'hidden']).optional(),
    optional: z.boolean().optional(),
    frame: text.optional(),
  }),
  open({
    ...common,
    type: z.literal('shoot'),
    action: text.default('report'),
    colorType: z.literal([0, 2, 4, 6]).optional(),
    exclusionSelector: text.optional(),
  }),
  open({
    ...common,
    type: z.literal('visual'),
    which: text,
    selector: text.optional(),
    mask: z.union([text, z.array(text)]).optional(),
  }),
  open({...common, type: z.literal('checkpoint'), which: text}),
  open({
    ...common,
    type: z.literal('next'),
    if: condition,
    jump: z.int().optional(),
    next: text.optional(),
  }),
  testAct,
]);

export type Act = z.infer<typeof act>;
export type ActInput = z.input<typeof act>;
export type ActOf<Type extends Act['type']> = Extract<Act, {type: Type}>;
export type Condition = z.infer<typeof condition>;
export type TestAct = z.infer<typeof testAct>;
export type TestActOf<Id extends TestAct['which']> = TestAct & {which: Id};

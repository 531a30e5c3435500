import {Fault} from '../model/errors.js';
import type {ActInput} from '../model/job/acts.js';
import {listChoices} from './spelling.js';
import {isObject, type JsonObject} from './values.js';

export type UserAction =
  | {type: 'click'; selector: string; label?: string}
  | {type: 'fill' | 'select'; selector: string; value: string}
  | {type: 'navigate'; url: string; label?: string}
  | {type: 'wait'; timeout?: number}
  | {type: 'checkpoint'; label?: string};

export interface UserPath {
  startUrl: string;
  actions: UserAction[];
  /** Copied after each checkpoint, unless `scanAtCheckpoints` is false. */
  testActs?: ActInput[];
  scanAtCheckpoints?: boolean;
  what?: string;
}

const requiredFields: Record<UserAction['type'], string[]> = {
  click: ['selector'],
  fill: ['selector', 'value'],
  select: ['selector', 'value'],
  navigate: ['url'],
  wait: [],
  checkpoint: [],
};

/** The acts that walk a recorded path. Throws the Fault `invalid-job` if the path is malformed. */
export function getUserPathActs(path: UserPath): ActInput[] {
  checkPath(path);
  const {startUrl, actions, testActs = [], scanAtCheckpoints = true, what} = path;
  const nameCheckpoint = checkpointNamer();
  const first = actions.findIndex(action => action.type === 'checkpoint');
  const steps = actions.flatMap((action, index): ActInput[] => {
    if (action.type !== 'checkpoint') return [toAct(action)];
    const tests = scanAtCheckpoints ? testActs.map(act => copyTest(act, index === first)) : [];
    return [
      {type: 'checkpoint', which: nameCheckpoint(action.label), ...comment(action)},
      ...tests,
    ];
  });
  return [{type: 'launch', target: {url: startUrl, what: what || 'Start of the path'}}, ...steps];
}

function toAct(action: Exclude<UserAction, {type: 'checkpoint'}>): ActInput {
  switch (action.type) {
    case 'click':
      return {type: 'button', selector: action.selector, ...comment(action)};
    case 'fill':
      return {type: 'text', selector: action.selector, what: action.value, clear: true};
    case 'select':
      return {type: 'select', selector: action.selector, what: action.value};
    case 'navigate':
      return {type: 'url', which: action.url, ...comment(action)};
    case 'wait':
      return {type: 'state', which: 'idle', what: `pause ${action.timeout ?? 1000} ms`};
  }
}

function comment({label}: {label?: string}): {what?: string} {
  return label ? {what: label} : {};
}

function copyTest(act: ActInput, atFirstCheckpoint: boolean): ActInput {
  const copy = structuredClone(act);
  if (atFirstCheckpoint && copy.type === 'test' && copy.scope === 'changed') copy.scope = 'page';
  return copy;
}

/** Returns a function that gives each checkpoint of a job, in order, a name of its own. */
export function checkpointNamer(): (label: string | undefined) => string {
  const used = new Set<string>();
  const lastSuffixes = new Map<string, number>();
  return label => {
    const number = used.size + 1;
    const wanted = (label || '').trim().replace(/\s+/g, ' ') || `checkpoint${number}`;
    const stem = wanted === 'start' ? `start-${number}` : wanted;
    let suffix = lastSuffixes.get(stem) ?? 1;
    let name = stem;
    while (used.has(name)) name = `${stem}-${++suffix}`;
    lastSuffixes.set(stem, suffix);
    used.add(name);
    return name;
  };
}

function checkPath(path: unknown): void {
  const {startUrl, actions, testActs = []}: JsonObject = isObject(path) ? path : {};
  if (!startUrl || typeof startUrl !== 'string') refuse('A user path needs "startUrl", a URL.');
  if (!Array.isArray(actions)) refuse('A user path needs "actions", a list.');
  if (!Array.isArray(testActs) || !testActs.every(isObject)) {
    refuse('The "testActs" of a user path must be a list of acts.');
  }
  for (const [index, action] of actions.entries())
    checkAction(isObject(action) ? action : {}, index);
}

function checkAction(action: JsonObject, index: number): void {
  const type = action.type as UserAction['type'];
  const types = Object.keys(requiredFields);
  if (!types.includes(type)) {
    refuse(`Action ${index} has an unknown type. Write ${listChoices(types)}.`);
  }
  for (const field of requiredFields[type]) {
    // An empty value clears a field.
    if (typeof action[field] === 'string' && (action[field] || field === 'value')) continue;
    refuse(`Action ${index} (${type}) needs "${field}", a text in double quotes.`);
  }
  if (action.label && typeof action.label !== 'string') {
    refuse(`Action ${index} (${type}) has a "label" that is not a text. Put it in double quotes.`);
  }
}

function refuse(message: string): never {
  throw new Fault('invalid-job', message);
}

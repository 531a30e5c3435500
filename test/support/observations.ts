import {identifyElements} from '../../src/analysis/identity.js';
import {conclude} from '../../src/gates/conclude.js';
import type {Evidence} from '../../src/model/evidence.js';
import {job} from '../../src/model/job/job.js';
import type {Observations, Report} from '../../src/model/report/report.js';
import {catalogOf, el, type Node, page} from './page-model.js';

/** An instance whose element is the first with `at` in its start tag. */
export function saw(ruleID: string, at?: string, more = {}) {
  return {
    ruleID,
    at,
    what: `Message of ${ruleID}`,
    ordinalSeverity: 2,
    outcome: 'failed',
    count: 1,
    ...more,
  };
}

export function tested(which: string, instances: ReturnType<typeof saw>[] = [], more = {}) {
  return {
    type: 'test',
    which,
    checkpoint: 0,
    data: {},
    result: {standardResult: {instances}},
    ...more,
  };
}

export function prevented(which: string) {
  return tested(which, [], {data: {prevented: true, error: 'Timed out at 30 seconds'}, result: {}});
}

/** Part of a run's record. Engines that are not named have version 1. */
export function versioned(engines: object) {
  return {versions: {browser: 'chromium 1', engines: {axe: '1', ibm: '1', ...engines}}};
}

export function htmlcs(code: string, standard = 'WCAG2AA') {
  return `E-${standard}.Principle${code[0]}.Guideline${code.slice(0, 3)}.${code}`;
}

export const shop = page(
  el('img', {src: 'logo.png'}),
  el('input', {name: 'email'}),
  el('p', {}, 'Pale text'),
  el('div', {'aria-hidden': 'true'}, el('a', {href: '/help'}, 'Help')),
);

interface Scene {
  /** One for each checkpoint. */
  pages?: Node[];
  /** The ARIA snapshot of each. */
  snapshots?: string[];
  url?: string;
  job?: object;
  run?: object;
  jobData?: object;
  /** Where the run differs from its job. */
  observed?: object;
  evidence?: Partial<Evidence>;
  /** For each waiver's position, part of the start tags that its selector matches. */
  selected?: Record<number, string>;
}

/** The report that `conclude` gives for some acts on modelled pages. */
export function concluded(acts: object[], scene: Scene = {}): Report {
  const {pages = [shop], url = 'https://shop.test/', selected = {}} = scene;
  const described = pages.flatMap((root, checkpoint) => {
    const entries = catalogOf(root);
    const identities = identifyElements(entries, [...entries.keys()]);
    return entries.map(({node, ...entry}, at) => ({
      ...identities[at],
      entry: {...entry, checkpoint},
    }));
  });
  const cite = (act: ReturnType<typeof tested>) => {
    for (const instance of act.result?.standardResult?.instances ?? []) {
      if (instance.at === undefined) continue;
      const position = described.findIndex(
        ({entry}) =>
          entry.checkpoint === (act.checkpoint ?? 0) && entry.startTag.includes(instance.at),
      );
      if (position === -1) throw new Error(`The page has no ${instance.at}`);
      Object.assign(instance, {catalogIndex: String(position)});
    }
    return act;
  };
  const stamps = {creationTimeStamp: '270314T0905', executionTimeStamp: '270314T0905'};
  const observations = {
    formatVersion: 1,
    ...job.parse({id: 'shop', target: {url}, visual: {mode: 'off'}, ...stamps, ...scene.job}),
    run: {series: 'shop', startedAt: '2027-03-14T23:59:00.000Z', ...versioned({}), ...scene.run},
    jobData: {aborted: false, abortedAct: null, abortMessage: '', toolTimes: {}, ...scene.jobData},
    acts: structuredClone(acts).map(cite),
    catalog: {...described.map(({entry}) => entry)},
    checkpoints: pages.map((_, index) => ({
      index,
      url,
      name: `state ${index}`,
      ariaSnapshot: scene.snapshots?.[index],
      testActs: [0],
    })),
    ...scene.observed,
  } as unknown as Observations;
  const identities = new Map(
    described.map(({entry, ...identity}, key) => {
      const matching = Object.entries(selected).filter(([, part]) => entry.startTag.includes(part));
      return [String(key), {...identity, waivers: matching.map(([at]) => Number(at))}];
    }),
  );
  return conclude(observations, {identities, runReasons: [], visuals: [], ...scene.evidence});
}

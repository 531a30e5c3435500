import type {PageScript} from '../../browser/worlds/page-script.js';
import {unique} from '../../model/collections.js';
import {Fault} from '../../model/errors.js';
import type {ElementRef} from '../../model/paths.js';
import type {Unseen} from '../../model/report/results.js';
import type {Citation, Engine, EngineTask} from '../engine.js';
import {unseenFrames, unseenShadowTrees} from '../shared/frames.js';
import {assertReachedByUrl} from '../shared/pages.js';
import {rulePreventionsOf} from '../shared/rule-choice.js';
import {askWave, type WaveItem, type WaveReply} from './api.js';
import {waveItems} from './items.js';
import type scanner from './scan.page.js';

interface WaveRaw {
  reply: WaveReply;
  /** By selector. WAVE loads the page for itself, so some may name nothing in ours. */
  elements: Record<string, ElementRef | null | undefined>;
  unseen: Unseen[];
}

type Category = keyof WaveReply['categories'];

const script: PageScript<typeof scanner> = {name: 'wave'};

const grades = {
  error: {ordinalSeverity: 3, outcome: 'failed'},
  contrast: {ordinalSeverity: 3, outcome: 'failed'},
  alert: {ordinalSeverity: 0, outcome: 'cantTell'},
} as const;
const categories = Object.keys(grades) as Category[];
const gap = 'WAVE reports nothing inside frames or shadow trees.';

export const wave: Engine<'wave', WaveRaw> = {
  id: 'wave',
  version: () => 'API 3',
  missingRequirement: async ({services: {waveKey, waveUrl}}) =>
    waveKey || waveUrl
      ? undefined
      : 'WAVE needs WAVE_KEY (from https://wave.webaim.org/api/), or DROPKERB_WAVE_URL for a self-hosted API.',

  async collect(test) {
    assertMaySend(test);
    const page = await test.target.sharedPage();
    const reply = await askWave(test, page.tab.page.viewportSize()?.width);
    const items = categories.flatMap(category => itemsOf(reply, category));
    const selectors = unique(items.flatMap(([, {selectors = []}]) => selectors.map(String)));
    const found = await page.tab.document.use(script, test.signal).locateSelectors(selectors);
    return {
      reply,
      elements: Object.fromEntries(selectors.map((selector, at) => [selector, found[at]])),
      unseen: [...unseenFrames(page, gap), ...unseenShadowTrees(page, gap)],
    };
  },

  normalize({reply, elements, unseen}, act) {
    const {rules = [], reportType} = act;
    const cite = (category: Category): Citation[] => {
      const {count, description} = reply.categories[category];
      if (reportType === 1)
        return [{ruleID: category, what: String(description), ...grades[category], count}];
      return itemsOf(reply, category)
        .filter(([id]) => rules.length === 0 || rules.includes(id))
        .flatMap(([ruleID, item]) =>
          placesOf(item, elements).map(place => ({
            ruleID,
            what: item.description,
            ...grades[category],
            ...place,
          })),
        );
    };
    const reported = categories.flatMap(category => itemsOf(reply, category).map(([id]) => id));
    const {statistics} = reply;
    return {
      citations: categories.flatMap(cite).filter(({count}) => count !== 0),
      native: reply,
      data: {
        pageTitle: statistics.pagetitle,
        pageURL: statistics.pageurl,
        elapsedSeconds: statistics.time,
        creditsRemaining: statistics.creditsremaining,
        allItemCount: statistics.allitemcount,
        totalElements: statistics.totalelements,
        waveURL: statistics.waveurl,
        unseen,
        rulePreventions: rulePreventionsOf(act, [
          {known: [...waveItems, ...reported], failures: {}},
        ]),
      },
    };
  },
};

function assertMaySend({act, target, browsing}: EngineTask<'wave'>): void {
  assertReachedByUrl(target, 'WAVE');
  const {protocol, username, password} = new URL(target.url);
  const sent = [target.url, act.prescript, act.postscript].join('\n');
  if (!protocol.startsWith('http'))
    throw new Fault('prevented', 'WAVE can test only http and https addresses.');
  if (browsing.job.login || browsing.job.auth)
    throw new Fault(
      'prevented',
      "WAVE loads the page for itself, without the job's login or auth.",
    );
  if (username || password || browsing.redactor.text(sent) !== sent)
    throw new Fault(
      'refused',
      "The page's address or a script holds a secret, so it was not sent to WAVE.",
    );
  if (act.rules?.length && act.reportType === 1)
    throw new Fault(
      'prevented',
      'Report type 1 names no items, so rules need a higher reportType.',
    );
}

function itemsOf(reply: WaveReply, category: Category): [string, WaveItem][] {
  return Object.entries(reply.categories[category].items ?? {});
}

/** One place for each selector, and a summary for whatever WAVE counted and did not locate. */
function placesOf(
  {selectors = [], count}: WaveItem,
  elements: WaveRaw['elements'],
): Pick<Citation, 'element' | 'count'>[] {
  const located = selectors.map(selector => ({element: elements[String(selector)] ?? undefined}));
  return count > located.length ? [...located, {count: count - located.length}] : located;
}

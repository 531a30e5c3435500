// The pages that `bypass` compares a page with. They are read first, since a driven page can fetch nothing.
import {readLinks} from '../../browser/links.js';
import type {Browsing} from '../../browser/session/browsing.js';
import type {Remote} from '../../browser/worlds/page-script.js';
import {hasSession} from '../../model/job/pages.js';
import {isIncluded} from '../../model/links/globs.js';
import {judgeLinks} from '../../model/links/link-action.js';
import type {RuleContext, RuleResult} from '../rule.js';
import type {ControlsApi} from './dropkerb-api.page.js';

const mostLinkedPages = 3;
/** For each job's page, by the name of the reading. */
const readings = new WeakMap<Browsing, Map<string, string[][]>>();

/** Gives nothing if it read some, which `linkedMarks` then has. */
export async function readLinkedPages(
  context: RuleContext,
  probes: Remote<ControlsApi>,
): Promise<RuleResult | undefined> {
  const {browsing, pass} = context;
  const urls = await withoutActions(await probes.linkedPages(), context);
  if (urls.length === 0) return {violations: []};
  const chosen = urls
    .filter(url => isIncluded(url, browsing.crawlRules ?? {}))
    .slice(0, mostLinkedPages);
  // At some isolation levels, even the page that is only read is sealed.
  context.page.tab.session.seal?.allowReading(chosen);
  const read = await Promise.all(chosen.map(url => probes.marksOfPage(url)));
  const marks = read.filter(one => Array.isArray(one));
  if (marks.length === 0) {
    const reason = 'No linked page could be read, so it is not known what content they repeat.';
    return {violations: [], unseen: [{pathID: '/html/body', reason}]};
  }
  readings.set(browsing, (readings.get(browsing) ?? new Map()).set(pass, marks));
  return undefined;
}

export function linkedMarks({browsing, pass}: RuleContext): string[][] {
  const marks = readings.get(browsing)?.get(pass);
  if (!marks) throw new Error('The linked pages were not read.');
  return marks;
}

async function withoutActions(urls: string[], {page, browsing}: RuleContext): Promise<string[]> {
  if (urls.length === 0) return [];
  const {tab} = page;
  // A flow can log in with clicks alone, so any cookie is taken for a session.
  const cookies = await tab.call('cookies', () => tab.session.context.cookies(tab.url));
  const caution = {
    rules: browsing.crawlRules ?? {},
    hasSession: hasSession(browsing.job) || cookies.length > 0,
  };
  const links = (await readLinks(page)).map(link => ({
    ...link,
    href: link.href.replace(/\??(#.*)?$/, ''),
  }));
  const judged = judgeLinks(tab.url, links, caution);
  const safe = new Set(judged.filter(({action}) => !action).map(({url}) => url));
  return urls.filter(url => safe.has(url));
}

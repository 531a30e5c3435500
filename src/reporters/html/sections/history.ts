import {approveCommand} from '../../../model/approving.js';
import {engineName} from '../../../model/engines.js';
import {isNews} from '../../../model/report/findings.js';
import {
  type FormerFinding,
  findingsCandidate,
  isLoss,
  type LostPages,
  lossesCandidate,
} from '../../../model/report/history.js';
import {isPageOfSite, type Report} from '../../../model/report/report.js';
import {clipLegibly, counted, grouped} from '../../../model/wording.js';
import type {DefectGroup, DistinctFinding} from '../../defects.js';
import {trendPointOf} from '../../summary.js';
import {countFindings} from '../shared/data.js';
import {type Content, html, type Markup} from '../shared/markup.js';
import {code, facts, impactBadge, muted, pathOf} from '../shared/parts.js';
import {dateTime, disclosure, figure, listItems, section} from '../widgets.js';
import {trendChart} from './trend-chart.js';

const mostNew = 6;
const mostFormer = 200;

/** What is new, what was fixed, and the trend. A series' first run has nothing to compare with. */
export function historySection(report: Report, groups: DefectGroup[]): Content {
  const {history} = report;
  const previous = history?.earlier.at(-1);
  if (!history || !previous) return undefined;
  const {earlier, fixed, notRetested, upgraded} = history;
  const news = groups.flatMap((group, position) => {
    const findings = group.findings.filter(({finding}) => isNews(finding));
    return findings.length > 0 ? {group, position, findings} : [];
  });
  const newCount = countFindings(news);
  const persisting = groups.flatMap(({findings}) =>
    findings.filter(({finding}) => finding.state === 'persisting'),
  );
  const upgrade = `Upgraded since then: ${upgraded.map(engineName).join(', ')}.`;
  const body = html`<div class="panel rows"><div class="padded halves"><div>
      <dl class="figures">
        ${figure('New', grouped(newCount), newCount > 0 && 'bad')}
        ${figure('Fixed', grouped(fixed.length), fixed.length > 0 && 'good')}
        ${figure('Persisting', grouped(persisting.length), false)}
        ${notRetested.length > 0 && figure('Not tested again', grouped(notRetested.length), 'unsure')}
      </dl>
      ${muted(upgraded.length > 0 && clipLegibly(upgrade, 300))}
      ${newCount > 0 && html`<a href="#findings" data-new>Show only the new findings</a>`}</div>
      ${!isPageOfSite(report.run) && trendChart([...earlier, trendPointOf(report)])}</div>
    ${news.length > 0 && html`<ul class="rows news">${listItems(news, mostNew, newDefect)}</ul>`}
    ${formerList('Fixed', fixed, 'These were tested again, and are gone.')}
    ${formerList('Not tested again', notRetested, 'Their page, checkpoint or rule was not tested in this run. The next run looks for them.')}
    </div>`;
  return section('changes', 'Since the previous run', dateTime(previous.startedAt), body);
}

/** What the site has lost, and how to accept that. */
export function lossesSection({history, verdictReasons, run}: Report): Content {
  const lost = history?.lostPages;
  const needsApproval = verdictReasons.some(isLoss);
  if (!lost && !needsApproval) return undefined;
  const row = ({page, cause}: LostPages['pages'][number]): Markup =>
    html`<div>${facts(code(clipLegibly(page, 200)), cause)}</div>`;
  const accepting = html`<p class="padded">Runs stay inconclusive until the site is back. If the
    change is intended, copy <code>approve.json</code> from the run’s folder into
    <code>jobs/todo</code>, or run ${code(approveCommand(run, lossesCandidate))}</p>`;
  const pages = lost && foldedList(`Pages (${grouped(lost.count)})`, lost.pages, row);
  return section(
    'losses',
    lost ? 'Lost pages' : 'Lost content',
    'The findings of what is missing are not counted, and not called fixed.',
    html`<div class="panel rows">${needsApproval && accepting}${pages}</div>`,
  );
}

const notCounting: Partial<Record<DefectGroup['standing'], string>> = {
  addedRule: 'Of a rule added since the approval',
  approved: 'Approved',
  beyond: 'Advisory or beyond the level',
};

function newDefect(news: {
  group: DefectGroup;
  position: number;
  findings: DistinctFinding[];
}): Markup {
  const {group, position, findings} = news;
  const ofEngines = findings.filter(({finding}) => finding.newBecause).length;
  const [first] = findings;
  const pageCount = (first?.finding.newOn ?? first?.finding.pages)?.length ?? 0;
  const where = pageCount > 1 ? counted(pageCount, 'page') : pathOf(first?.finding.url ?? '');
  return html`<div class="fix">
    <h3><a href="#findings" data-group="${position}">${clipLegibly(group.title, 200)}</a></h3>
    ${facts(
      impactBadge(group.impact),
      html`<strong>${grouped(findings.length)} new</strong>`,
      notCounting[group.standing],
      ofEngines > 0 && `${grouped(ofEngines)} seen only by an upgraded or added engine`,
      code(clipLegibly(first?.selector ?? '', 60)),
      pageCount > 0 && `on ${clipLegibly(where, 80)}`,
    )}</div>`;
}

function formerList(label: string, findings: FormerFinding[], note: string): Content {
  const row = ({title, impact, selector = '', url, pageCount = 0}: FormerFinding): Markup =>
    html`<div>${clipLegibly(title, 200)} ${facts(
      impactBadge(impact),
      code(clipLegibly(selector, 120)),
      pageCount > 0 &&
        `on ${pageCount > 1 ? counted(pageCount, 'page') : clipLegibly(pathOf(url), 120)}`,
    )}</div>`;
  const summary = `${label} (${grouped(findings.length)})`;
  return findings.length > 0 && foldedList(summary, findings, row, note);
}

function foldedList<Item>(
  summary: string,
  items: Item[],
  row: (item: Item) => Markup,
  note = '',
): Markup {
  const list = html`${muted(note)}<ul class="former">${listItems(items, mostFormer, row)}</ul>`;
  return html`<div class="padded folded">${disclosure(summary, list)}</div>`;
}

/** How `a11y.baseline` stands, and how to accept this run's findings. */
export function baselineSection({findingsBaseline, run}: Report): Content {
  if (!findingsBaseline || isPageOfSite(run)) return undefined;
  const {approved, isCandidate} = findingsBaseline;
  const notes = {
    present: 'Only failures that are missing from the approved ones count.',
    none: 'None are approved yet, so all failures count.',
    unreadable: 'The approved findings cannot be read, so the check cannot pass.',
  };
  const body = isCandidate
    ? html`To accept all of this run’s failures, copy <code>approve.json</code> from this run’s
      folder into <code>jobs/todo</code>, or run ${code(approveCommand(run, findingsCandidate))}`
    : 'This run was not complete, so its findings cannot be approved.';
  return section(
    'baseline',
    'Approved findings',
    notes[approved],
    html`<p class="panel padded">${body}</p>`,
  );
}

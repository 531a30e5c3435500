import type {Overview, Rejection, RunSummary, SeriesOverview} from '../model/overview.js';
import {type Content, html, type Markup} from '../model/view/markup.js';
import {clip, counted, grouped} from '../model/wording.js';
import {groupBy} from './defects.js';
import {renderDocument} from './html/document.js';
import {localHref} from './html/links.js';
import {
  dateText,
  dateTime,
  icon,
  listItems,
  section,
  statusBadge,
  type Tone,
  verdictStatus,
} from './html/widgets.js';
import {verdictLabel} from './summary.js';

const urgency: Tone[] = ['bad', 'unsure', 'warn', 'good'];
const trendLength = 14;

/** `reports/index.html`: what needs attention comes first. */
export function renderIndex({writtenAt, series, rejected, lastWorker}: Overview): string {
  const rank = ({newest}: SeriesOverview): number => urgency.indexOf(verdictStatus(newest).tone);
  const sorted = series.toSorted(
    (a, b) => rank(a) - rank(b) || (a.newest.series < b.newest.series ? -1 : 1),
  );
  const tallies = [...groupBy(sorted, rank).values()].map(list => {
    const {tone, label} = verdictStatus(list[0].newest);
    return statusBadge({tone, label: `${grouped(list.length)} ${label.toLowerCase()}`});
  });
  const worker = lastWorker
    ? html`A worker (${clip(lastWorker.name, 100)}) was last alive ${dateTime(lastWorker.aliveAt)}`
    : 'No worker has been seen';
  return renderDocument({
    title: 'Reports',
    main: html`<div class="title"><h1>Reports</h1>
      <p class="facts"><span>${worker}</span><span>Page written ${dateTime(writtenAt)}</span></p></div>
      ${section(
        'series',
        'Newest runs',
        html`<span class="facts">${tallies}${rejected.length > 0 && html`<a href="#rejected">${counted(rejected.length, 'rejected job')}</a>`}</span>`,
        sorted.length > 0
          ? html`<ul class="panel rows series">${sorted.map(seriesRow)}</ul>`
          : html`<p class="panel padded muted">No job has run yet. Drop one in <code>jobs/todo</code>.</p>`,
      )}${rejectedSection(rejected)}`,
    script: 'index.js',
  });
}

function reportHref({folder}: RunSummary): string | undefined {
  return folder ? localHref(`${folder}/report.html`) : undefined;
}

function seriesRow({newest, earlier}: SeriesOverview): Markup {
  const href = reportHref(newest);
  const name = clip(newest.series, 120);
  const status = verdictStatus(newest);
  const detail = status.tone === 'warn' ? newest.warnings.join('; ') : newest.reasons[0]?.message;
  return html`<li>
    <div><h3>${href ? html`<a href="${href}">${name}</a>` : name}</h3><p class="muted">${clip(newest.url, 100)}</p></div>
    <div>${statusBadge(status)}<p class="muted">${clip(detail ?? '', 160)}</p></div>
    ${trend([...earlier, newest].slice(-trendLength))}
    <p class="muted when">${dateTime(newest.startedAt)}</p></li>`;
}

/** A bar for each run, as tall as its count of failures and coloured by its verdict. */
function trend(runs: RunSummary[]): Markup {
  const most = Math.max(1, ...runs.map(({findings}) => findings?.total ?? 0));
  const [newest, previous] = runs.toReversed().map(({findings}) => findings?.total);
  const bars = runs.map((run, position) => {
    const height = Math.round(3 + (25 * (run.findings?.total ?? 0)) / most);
    const count = run.findings ? counted(run.findings.total, 'failure') : 'not counted';
    return html`<rect class="${verdictStatus(run).tone}" x="${(trendLength - runs.length + position) * 8}"
      y="${28 - height}" width="6" height="${height}" rx="1"><title>${dateText(run.startedAt)}: ${verdictLabel(run)}, ${count}</title></rect>`;
  });
  const counts = runs.map(({findings}) => findings?.total ?? 'not counted').join(', ');
  return html`<div class="trend"><svg viewBox="0 0 ${trendLength * 8} 28" role="img"
    aria-label="Failures in the last ${counted(runs.length, 'run')}: ${counts}">${bars}</svg>
    <p>${newest === undefined ? 'Not counted' : counted(newest, 'failure')}<br><span class="muted">${change(newest, previous)}</span></p></div>`;
}

function change(now: number | undefined, before: number | undefined): string {
  if (now === undefined || before === undefined) return '';
  if (now === before) return 'no change';
  return `${grouped(Math.abs(now - before))} ${now > before ? 'more' : 'fewer'}`;
}

function rejectedSection(rejected: Rejection[]): Content {
  const newestFirst = rejected.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return (
    rejected.length > 0 &&
    section(
      'rejected',
      'Rejected jobs',
      html`Correct one in <code>jobs/failed</code> and drop it in again.`,
      html`<ul class="panel rows">${listItems(
        newestFirst,
        200,
        ({
          fileName,
          reason,
          at,
        }) => html`<div class="check-head"><h3 class="status">${icon('bad')}${clip(fileName, 200)}</h3>
          <span class="muted">${dateTime(at)}</span></div><p class="reason">${clip(reason.trim(), 2000)}</p>`,
      )}</ul>`,
    )
  );
}

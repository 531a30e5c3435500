import {groupBy} from '../model/collections.js';
import type {
  OverdueSchedule,
  Overview,
  Rejection,
  RunSummary,
  SeriesOverview,
} from '../model/overview.js';
import {type Content, html, type Markup} from '../model/view/markup.js';
import {code, facts, muted} from '../model/view/parts.js';
import {icon, statusBadge, urgency} from '../model/view/status.js';
import {clipLegibly, counted, grouped} from '../model/wording.js';
import {renderDocument} from './html/document.js';
import {localHref} from './html/links.js';
import {
  dateText,
  dateTime,
  listItems,
  placeholder,
  section,
  verdictStatus,
} from './html/widgets.js';
import {changeLabel, failuresIn, verdictLabel} from './summary.js';

const trendLength = 14;

/** `reports/index.html`: what needs attention comes first. */
export function renderIndex({
  writtenAt,
  series,
  rejected,
  overdue = [],
  lastWorker,
}: Overview): string {
  const rank = ({newest}: SeriesOverview): number => urgency.indexOf(verdictStatus(newest).tone);
  const sorted = series.toSorted(
    (a, b) => rank(a) - rank(b) || (a.newest.series < b.newest.series ? -1 : 1),
  );
  const tallies = [...groupBy(sorted, rank).values()].map(list => {
    const {tone, label} = verdictStatus(list[0].newest);
    return statusBadge({tone, label: `${grouped(list.length)} ${label.toLowerCase()}`});
  });
  const worker = lastWorker
    ? html`A worker (${clipLegibly(lastWorker.name, 100)}) was last alive ${dateTime(lastWorker.aliveAt)}`
    : 'No worker has been seen';
  const toRejected = html`<a href="#rejected">${counted(rejected.length, 'rejected job')}</a>`;
  const list =
    sorted.length > 0
      ? html`<ul class="panel rows series">${sorted.map(seriesRow)}</ul>`
      : placeholder(html`No job has run yet. Drop one in <code>jobs/todo</code>.`);
  return renderDocument({
    title: 'Reports',
    main: html`<div class="title"><h1>Reports</h1>
        ${facts(worker, html`Page written ${dateTime(writtenAt)}`)}</div>
      ${overdueSection(overdue)}
      ${section('series', 'Newest runs', facts(...tallies, rejected.length > 0 && toRejected), list)}
      ${rejectedSection(rejected)}`,
    script: 'index.js',
  });
}

function reportHref({folder}: RunSummary): string | undefined {
  return folder ? localHref(`${folder}/report.html`) : undefined;
}

function seriesRow({newest, earlier}: SeriesOverview): Markup {
  const href = reportHref(newest);
  const name = clipLegibly(newest.series, 120);
  const status = verdictStatus(newest);
  const counts = [newest.pages !== undefined && counted(newest.pages, 'page'), changeLabel(newest)];
  const detail = status.tone === 'warn' ? newest.warnings.join('; ') : newest.reasons[0]?.message;
  return html`<li>
    <div><h3>${href ? html`<a href="${href}">${name}</a>` : name}</h3>
      ${muted(clipLegibly(newest.url, 100))}${muted(counts.filter(Boolean).join(', '))}</div>
    <div>${statusBadge(status)}${muted(clipLegibly(detail ?? '', 160))}</div>
    ${trend([...earlier, newest].slice(-trendLength))}
    <p class="muted when">${dateTime(newest.startedAt)}</p></li>`;
}

/** A bar for each run, as tall as its number of failures, and coloured by its verdict. */
function trend(runs: RunSummary[]): Markup {
  const totals = runs.map(({findings}) => failuresIn(findings) ?? undefined);
  const most = Math.max(1, ...totals.map(total => total ?? 0));
  const bars = runs.map((run, position) => {
    const x = (trendLength - runs.length + position) * 8;
    const height = Math.round(3 + (25 * (totals[position] ?? 0)) / most);
    return html`<rect class="${verdictStatus(run).tone}" x="${x}" y="${28 - height}" width="6"
      height="${height}" rx="1"><title>${dateText(run.startedAt)}: ${verdictLabel(run)}</title></rect>`;
  });
  const [newest, previous] = totals.toReversed();
  const counts = totals.map(total => total ?? 'not counted').join(', ');
  return html`<div class="trend"><svg viewBox="0 0 ${trendLength * 8} 28" role="img"
      aria-label="Findings in the last ${counted(runs.length, 'run')}: ${counts}">${bars}</svg>
    <div>${newest === undefined ? 'Not counted' : counted(newest, 'finding')}
      ${muted(change(newest, previous))}</div></div>`;
}

function change(now: number | undefined, before: number | undefined): string {
  if (now === undefined || before === undefined) return '';
  if (now === before) return 'no change';
  return `${grouped(Math.abs(now - before))} ${now > before ? 'more' : 'fewer'}`;
}

function overdueSection(overdue: OverdueSchedule[]): Content {
  const row = ({fileName, schedule, dueAt}: OverdueSchedule): Markup =>
    html`<div class="check-head"><h3 class="status warn">${icon('warn')}${clipLegibly(fileName, 200)}</h3>
      ${facts(code(clipLegibly(schedule, 100)), html`Was due ${dateTime(dueAt)}`)}</div>`;
  return (
    overdue.length > 0 &&
    section(
      'overdue',
      'Overdue schedules',
      'These should have started. See that a worker is running and has room.',
      html`<ul class="panel rows">${listItems(overdue, 200, row)}</ul>`,
    )
  );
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
        }) => html`<div class="check-head"><h3 class="status">${icon('bad')}${clipLegibly(fileName, 200)}</h3>
          <span class="muted">${dateTime(at)}</span></div>
          <p class="reason">${clipLegibly(reason.trim(), 2000)}</p>`,
      )}</ul>`,
    )
  );
}

import type {Report} from '../../../model/report/report.js';
import {clipLegibly, counted, grouped} from '../../../model/wording.js';
import {needsFix} from '../../defects.js';
import {countOccurrences, countPages, type ViewData, type ViewGroup} from '../shared/data.js';
import {type Content, html, type Markup} from '../shared/markup.js';
import {code, criterionLinks, crop, facts, impactBadge} from '../shared/parts.js';
import {listSection, placeholder, section} from '../widgets.js';

const mostFixes = 5;

/** The leading defects. They are in the page itself, so they can be read with scripts off. */
export function fixFirstSection(data: ViewData): Content {
  const failures = data.groups.filter(needsFix);
  if (failures.length === 0) return undefined;
  const leading = failures.slice(0, mostFixes);
  const [cleared, all] = [leading, failures].map(groups =>
    countOccurrences(groups.flatMap(({findings}) => findings)),
  ) as [number, number];
  const share = cleared < all ? `${grouped(cleared)} of the ` : '';
  const note = `${counted(leading.length, 'fix clears', 'fixes clear')} ${share}${counted(all, 'failure')}${data.pages.length > 0 ? ', counting each page that has one' : ''}.`;
  // Failures lead `groups`, so a position here is the same there.
  const fixes = leading.map((group, position) => fix(data, group, position));
  return section('fix-first', 'Fix first', note, html`<ol class="panel rows fixes">${fixes}</ol>`);
}

function fix(data: ViewData, group: ViewGroup, position: number): Markup {
  const example = group.findings.find(({spot}) => typeof spot === 'object') ?? group.findings[0];
  const spot = typeof example?.spot === 'object' ? example.spot : undefined;
  const picture = spot && data.pictures[spot.picture];
  const line = facts(
    impactBadge(group.impact),
    counted(group.findings.length, 'finding'),
    data.pages.length > 0 && removalNote(group),
    ...criterionLinks(data.criteria, group.criteria.slice(0, 2)),
    code(clipLegibly(example?.selector ?? '', 60)),
  );
  return html`<li><div class="fix">
      <h3><a href="#findings" data-group="${position}">${group.title}</a></h3>
      <p>${group.help}</p>
      ${line}
    </div>${spot && picture && html`<div class="shot">${crop(picture, spot.box, 280)}</div>`}</li>`;
}

function removalNote({findings}: ViewGroup): Markup {
  const pages = counted(countPages(findings), 'page');
  return html`<strong>Removes ${grouped(countOccurrences(findings))} on ${pages}</strong>`;
}

export function findingsSection({quality}: Report, {groups}: ViewData): Markup {
  const none =
    quality.a11y.status === 'passed'
      ? 'The engines reported nothing.'
      : 'None were recorded. That does not mean that there are none.';
  const noScripts = placeholder('This list needs scripts. Every finding is also in report.json.');
  const body = groups.length > 0 ? html`<div id="viewer">${noScripts}</div>` : placeholder(none);
  return section('findings', 'All findings', undefined, body);
}

export function idleWaiversSection({idleWaivers, waivers = []}: Report): Content {
  const idle = (['expired', 'unused'] as const).flatMap(state =>
    (idleWaivers?.[state] ?? []).map(position => ({state, position})),
  );
  const row = ({state, position}: (typeof idle)[number]): Markup => {
    const {finding, rule, selector, url, reason = '', expires} = waivers[position] ?? {};
    const why = state === 'expired' ? `Expired after ${expires}` : 'Matched nothing';
    return html`<p><strong>${why}</strong> <small>waivers[${position}]</small></p>
      <p>${clipLegibly(reason, 300)} ${code(clipLegibly(JSON.stringify({finding, rule, selector, url}), 400))}</p>`;
  };
  const note = 'Renew them, or take them out of the job.';
  return listSection({id: 'waivers', title: 'Waivers with no effect', note, most: 100}, idle, row);
}

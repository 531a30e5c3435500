import type {Report} from '../../model/report/report.js';
import type {ViewData, ViewGroup} from '../../model/view/data.js';
import {type Content, html, type Markup} from '../../model/view/markup.js';
import {criterionLinks, crop, impactBadge} from '../../model/view/parts.js';
import {clip, counted, grouped} from '../../model/wording.js';
import {needsFix} from '../defects.js';
import {listItems, section} from './widgets.js';

const mostFixes = 5;

/** The leading defects. They are in the page itself, so they can be read with scripts off. */
export function fixFirstSection(data: ViewData): Content {
  const failures = data.groups.filter(needsFix);
  const leading = failures.slice(0, mostFixes);
  const sum = (groups: ViewGroup[]): number =>
    groups.reduce((total, {findings}) => total + findings.length, 0);
  const note =
    failures.length > mostFixes
      ? `These ${mostFixes} of ${grouped(failures.length)} fixes clear ${grouped(sum(leading))} of ${counted(sum(failures), 'failure')}.`
      : `${counted(leading.length, 'fix clears', 'fixes clear')} ${counted(sum(failures), 'failure')}.`;
  return (
    leading.length > 0 &&
    section(
      'fix-first',
      'Fix first',
      note,
      // Failures lead `groups`, so a position here is the same there.
      html`<ol class="panel rows fixes">${leading.map((group, position) => fix(data, group, position))}</ol>`,
    )
  );
}

function fix(data: ViewData, group: ViewGroup, position: number): Markup {
  const example = group.findings.find(({spot}) => typeof spot === 'object') ?? group.findings[0];
  const spot = typeof example?.spot === 'object' ? example.spot : undefined;
  const picture = spot && data.pictures[spot.picture];
  return html`<li><div class="fix">
      <h3><a href="#findings" data-group="${position}">${group.title}</a></h3>
      <p>${group.help}</p>
      <p class="facts">${impactBadge(group.impact)}<span>${counted(group.findings.length, 'finding')}</span
        >${criterionLinks(group.criteria.slice(0, 2).map(each => data.criteria[each]))}${
          example?.selector && html`<code>${clip(example.selector, 70)}</code>`
        }</p>
    </div>${spot && picture && html`<div class="shot">${crop(picture, spot.box, 280)}</div>`}</li>`;
}

export function findingsSection({quality}: Report, {groups}: ViewData): Markup {
  const none =
    quality.a11y.status === 'passed'
      ? 'The engines reported nothing.'
      : 'None were recorded. That does not mean that there are none.';
  return section(
    'findings',
    'All findings',
    undefined,
    groups.length === 0
      ? html`<p class="panel padded muted">${none}</p>`
      : html`<div id="viewer"><p class="panel padded muted">This list needs scripts. Every finding is also in report.json.</p></div>`,
  );
}

export function idleWaiversSection({idleWaivers, waivers = []}: Report): Content {
  const idle = (['expired', 'unused'] as const).flatMap(state =>
    (idleWaivers?.[state] ?? []).map(position => ({state, position})),
  );
  const row = ({state, position}: (typeof idle)[number]): Markup => {
    const {finding, rule, selector, url, reason = '', expires} = waivers[position] ?? {};
    return html`<p><strong>${state === 'expired' ? `Expired after ${expires}` : 'Matched nothing'}</strong>
      <small>waivers[${position}]</small></p><p>${clip(reason, 300)}</p>
      <code>${clip(JSON.stringify({finding, rule, selector, url}), 400)}</code>`;
  };
  return (
    idle.length > 0 &&
    section(
      'waivers',
      'Waivers with no effect',
      'Renew them, or take them out of the job.',
      html`<ul class="panel rows">${listItems(idle, 100, row)}</ul>`,
    )
  );
}

import {counted, grouped} from '../../../model/wording.js';
import type {ViewPage} from '../shared/data.js';
import {type Content, html} from '../shared/markup.js';
import {muted} from '../shared/parts.js';
import {byUrgency, statusBadge} from '../shared/status.js';
import {build, pagedList, tallyText} from './dom.page.js';

export function linkTo({address, href}: ViewPage): Content {
  return href ? html`<a href="${href}">${address}</a>` : address;
}

/** A site's pages, the worst first, with filters of their own. */
export function startPageList(holder: HTMLElement, pages: ViewPage[], hasPast: boolean): void {
  const newIn = ({findings}: ViewPage): number => (hasPast ? findings.new : 0);
  const sorted = pages.toSorted(
    (a, b) =>
      byUrgency(a.status, b.status) ||
      newIn(b) - newIn(a) ||
      (b.findings.counted ?? 0) - (a.findings.counted ?? 0),
  );
  const labels = new Map(sorted.map(({status}) => [status.tone, status.label]));
  const bar = build(html`<div class="filters" role="search" aria-label="Pages">
    <div class="search"><label for="page-search">Address or title</label>
      <input id="page-search" type="search"></div>
    <div><label for="page-kind">Show</label><select id="page-kind"><option value="">All pages</option>
      ${[...labels].map(([tone, label]) => html`<option value="${tone}">${label}</option>`)}
      ${hasPast && html`<option value="new">With new findings</option>`}</select></div></div>`);
  const [search, kind] = bar.querySelectorAll<HTMLInputElement>('input, select');
  const tally = build(html`<p class="muted tally" role="status"></p>`);
  const results = build(html`<div class="panel pages"></div>`);
  const show = (): void => {
    const words = search?.value.toLowerCase().split(/\s+/) ?? [];
    const wanted = kind?.value;
    const matches = sorted.filter(
      page =>
        (!wanted || (wanted === 'new' ? newIn(page) > 0 : page.status.tone === wanted)) &&
        words.every(word => `${page.address} ${page.title}`.toLowerCase().includes(word)),
    );
    tally.textContent = tallyText(matches.length, pages.length, 'page');
    results.hidden = matches.length === 0;
    results.replaceChildren(
      pagedList(matches, {first: 10, step: 100}, page => pageRow(page, newIn(page))),
    );
  };
  holder.replaceChildren(bar, tally, results);
  bar.addEventListener('input', show);
  show();
}

function pageRow(page: ViewPage, newCount: number): HTMLElement {
  const {title, status, reason, findings} = page;
  const failures =
    findings.counted === null ? 'Not counted' : `${grouped(findings.counted)} counted`;
  return build(html`<li tabindex="-1"><div>${linkTo(page)}${muted(title)}</div>
    <div>${statusBadge(status)}${muted(reason)}</div>
    <p class="muted amount">${newCount > 0 && html`<span class="impact new">${grouped(newCount)} new</span> `}
      ${failures}${findings.counted !== null && ` of ${counted(findings.all, 'finding')}`}</p></li>`);
}

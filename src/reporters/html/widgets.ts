import type {RunSummary} from '../../model/overview.js';
import type {CheckStatus, Quality} from '../../model/report/quality.js';
import {type Content, html, type Markup} from '../../model/view/markup.js';
import {grouped} from '../../model/wording.js';

/** Each tone has its own shape as well as its colour. Only a plain pass is `good`. */
export type Tone = 'good' | 'warn' | 'bad' | 'unsure' | 'off';

export interface Status {
  tone: Tone;
  label: string;
}

export const checkNames: Record<keyof Quality, string> = {
  a11y: 'Accessibility',
  vitals: 'Web vitals',
  visual: 'Visual',
};

export const checkStatuses: Record<CheckStatus, Status> = {
  passed: {tone: 'good', label: 'Passed'},
  warning: {tone: 'warn', label: 'Warning'},
  failed: {tone: 'bad', label: 'Failed'},
  disabled: {tone: 'off', label: 'Off'},
  'not-run': {tone: 'off', label: 'Not run'},
  unavailable: {tone: 'unsure', label: 'Unavailable'},
  'review-required': {tone: 'unsure', label: 'Review required'},
};

export function verdictStatus({verdict, warnings}: RunSummary): Status {
  if (verdict === 'failed') return checkStatuses.failed;
  if (verdict !== 'passed') return {tone: 'unsure', label: 'Inconclusive'};
  return warnings.length > 0 ? {tone: 'warn', label: 'Passed with warnings'} : checkStatuses.passed;
}

const disc = html`<circle cx="10" cy="10" r="9"/>`;
const shapes: Record<Tone, Markup> = {
  good: html`${disc}<path d="m6 10.2 2.8 2.8 5.2-5.6"/>`,
  warn: html`<polygon points="10,2.5 18.2,17 1.8,17"/><path d="M10 7.5v4m0 3v.1"/>`,
  bad: html`<rect x="1.5" y="1.5" width="17" height="17" rx="4"/><path d="m7 7 6 6m0-6-6 6"/>`,
  unsure: html`${disc}<path d="M7.5 7.8a2.5 2.5 0 1 1 3.6 2.2q-1.1.5-1.1 1.4m0 3v.1"/>`,
  off: html`${disc}<path d="M6.5 10h7"/>`,
};

export function icon(tone: Tone): Markup {
  return html`<svg class="icon ${tone}" viewBox="0 0 20 20" aria-hidden="true">${shapes[tone]}</svg>`;
}

export function statusBadge({tone, label}: Status): Markup {
  return html`<span class="status ${tone}">${icon(tone)}${label}</span>`;
}

export function section(id: string, title: string, note: Content, body: Content): Markup {
  return html`<section id="${id}" aria-labelledby="${id}-title"><div class="section-head"
    ><h2 id="${id}-title">${title}</h2>${note && html`<p>${note}</p>`}</div>${body}</section>`;
}

/** The first `most` items as list items, and one that says how many were left out. */
export function listItems<Item>(
  items: Item[],
  most: number,
  render: (item: Item) => Content,
): Markup {
  const shown = items.slice(0, most).map(item => html`<li>${render(item)}</li>`);
  const rest = items.length - most;
  return html`${shown}${rest > 0 && html`<li class="muted">and ${grouped(rest)} more</li>`}`;
}

/** What stands in place of a list that has nothing to show. */
export function placeholder(content: Content): Markup {
  return html`<p class="panel padded muted">${content}</p>`;
}

export function disclosure(summary: string, body: Content): Markup {
  return html`<details class="more"><summary>${summary}</summary>${body}</details>`;
}

export function table(headers: string[], rows: [Content, ...Content[]][]): Markup {
  return html`<table><thead><tr>${headers.map(header => html`<th scope="col">${header}</th>`)}</tr
    ></thead><tbody>${rows.map(
      ([head, ...cells]) =>
        html`<tr><th scope="row">${head}</th>${cells.map(cell => html`<td>${cell}</td>`)}</tr>`,
    )}</tbody></table>`;
}

/** `2 Jan 2027, 03:36 UTC`: the same for every reader of a shared file. */
export function dateText(iso: string): string {
  return new Date(iso).toUTCString().replace(/^\w+, 0?(.+) (\d\d:\d\d):\d\d GMT$/, '$1, $2 UTC');
}

export function dateTime(iso: string): Markup {
  return html`<time datetime="${iso}">${dateText(iso)}</time>`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${Number((ms / 1000).toPrecision(3))} s`;
  return `${Math.round(ms / 60_000)} min`;
}

import {html, type Markup} from './markup.js';

/** Each tone has its own shape as well as its colour. Only a plain pass is `good`. */
export type Tone = 'good' | 'warn' | 'bad' | 'unsure' | 'off';

export interface Status {
  tone: Tone;
  label: string;
}

/** Of verdicts, what needs attention first. */
const urgency: Tone[] = ['bad', 'unsure', 'warn', 'good'];

export function byUrgency(one: Status, other: Status): number {
  return urgency.indexOf(one.tone) - urgency.indexOf(other.tone);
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

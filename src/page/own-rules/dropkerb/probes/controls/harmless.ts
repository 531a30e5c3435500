import {isLogOut} from '../../../../../model/log-out.js';
import {nameOf} from '../../../glossary/names.js';

const drastic = /\b(delete|remove|destroy|buy|pay|order|send|submit|publish|unsubscribe)\b/i;

/** What tells of a control's purpose, also if it shows only an icon. */
export function cluesOf(control: Element): string {
  const marked = [control, control.firstElementChild].flatMap(one =>
    ['id', 'class', 'title'].map(name => one?.getAttribute(name) ?? ''),
  );
  return [nameOf(control), ...marked].join(' ');
}

/** Writes are refused anyway, but some sites act on a mere GET. */
export function isHarmless(control: Element): boolean {
  const clues = cluesOf(control);
  return !drastic.test(clues) && !isLogOut('about:blank', clues);
}

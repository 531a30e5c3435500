// Decides whether a text that a job spells out is a secret, by the field that it is typed into.

import type {ElementDetails} from '../browser/finder/questions.page.js';
import {hasTokenShape, isPasswordField, namingOf} from '../model/credentials.js';
import type {ActOf} from '../model/job/acts.js';
import type {Job} from '../model/job/job.js';
import {namedUrls} from '../model/job/named-urls.js';
import {unnamed} from '../model/placeholder.js';
import {type Actor, drive} from './actor.js';
import type {FoundElement} from './find-element.js';
import {placeholderIn} from './placeholders.js';

type Typing = ActOf<'text' | 'search'>;

const secretPurpose = /password|one-time-code/;

/** Hides what an act is about to type, if it is a secret, and gives the name that stands for it. */
export async function hideTyped(
  {details}: FoundElement,
  act: Typing,
  {session}: Actor,
): Promise<string | undefined> {
  const name = placeholderIn(act.what);
  if (name) return name;
  const {job, redactor} = session.browsing;
  const facts = job.login?.acts.includes(act)
    ? await session.tab.document.core().facts()
    : undefined;
  if (!isTypedSecret(act, details, job, Boolean(facts?.passwordForm))) return undefined;
  redactor.learn([{name: unnamed, value: act.what}]);
  return unnamed;
}

/** A field may cut a secret short or reformat it, and that form must be hidden too. */
export async function hideAsShown(
  {element}: FoundElement,
  name: string,
  actor: Actor,
): Promise<void> {
  const value = await drive(actor, 'read', () => element.inputValue({timeout: 1000})).catch(
    () => '',
  );
  // A code's first box keeps one digit, which must not be blanked wherever it stands.
  if (value.length > 2) actor.session.browsing.redactor.learn([{name, value}]);
}

/** `hasPasswordField` says whether the page shows one, beside this field. */
export function isTypedSecret(
  act: Typing,
  field: ElementDetails,
  job: Job,
  hasPasswordField: boolean,
): boolean {
  const {what} = act;
  const {type = '', autocomplete = '', name = '', id = ''} = field.attributes;
  if (!canBeHidden(what, job)) return false;
  const typings = (job.login?.acts ?? []).filter(({type}) => type === 'text');
  const position = typings.indexOf(act);
  if (type.toLowerCase() === 'password' || field.masked || secretPurpose.test(autocomplete)) {
    // A flow may well try a form with the password "password".
    return position >= 0 || !`password ${field.text}`.toLowerCase().includes(what.toLowerCase());
  }
  if (position < 0 || type === 'email' || /username|email/.test(autocomplete)) return false;

  const isNamedSecret = isPasswordField([name, id, field.text]) || namingOf(name) === 'credential';
  if (isNamedSecret || hasTokenShape(what)) return true;
  // A login says who the visitor is, and then proves it. A code or a key may be all the proof.
  if (position === 0 && typings.length > 1) return false;
  if (/^[\d -]+$/.test(what)) return true;
  return position === typings.length - 1 && !hasPasswordField && !/.@.+\./.test(what);
}

/** A shorter word would match ordinary ones, and a part of the job's own URLs is no secret. */
export function canBeHidden(text: string, job: Job): boolean {
  return (
    text.length >= (/^\d+$/.test(text) ? 4 : 6) && !namedUrls(job).some(url => url.includes(text))
  );
}

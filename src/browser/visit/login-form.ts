import type {Response} from 'playwright';
import type {PageFacts} from '../core/facts.page.js';

const loginWords =
  /(^|[^a-z])(log[ _-]?[io]n|sign[ _-]?[io]n|auth(enticate|orize)?|sso)([^a-z]|$)/i;
/** Where a login form is what one expects to find. */
const gatewayWords = /(^|[^a-z])(log[ _-]?(out|off)|sign[ _-]?(out|up)|register)([^a-z]|$)/i;
/** With more text than this around it, a password field is a box on a page about something else. */
const mostOtherText = 400;

/** Says so if a request was sent on to a login form, whose faults are not those of the page asked for. */
export function loginDoubtOf(
  requested: string,
  reached: string,
  facts: PageFacts,
): string | undefined {
  const [from, to] = [new URL(requested), new URL(reached)];
  const asked = `${from.hostname.split('.')[0]} ${from.pathname}${from.search}${from.hash}`;
  if (!facts.passwordForm || loginWords.test(asked) || gatewayWords.test(asked)) return undefined;
  if (placeOf(from) === placeOf(to) && !loginWords.test(to.search)) return undefined;

  const {isAside, otherTextLength} = facts.passwordForm;
  const saysSo = loginWords.test(`${to.href} ${facts.title}`);
  const leadsBack = [...to.searchParams.values()].some(value => value.includes(from.pathname));
  if (!saysSo && !leadsBack && (isAside || otherTextLength > mostOtherText)) return undefined;
  return `${requested} led to a login form at ${reached}. Give the job a "login", or name that URL if it is the page to test.`;
}

/** The URL that a link or script asked for, if the server redirected it to this response. */
export function redirectedFrom(response: Response | undefined): string | undefined {
  let first = response?.request().redirectedFrom();
  while (first?.redirectedFrom()) first = first.redirectedFrom();
  // A posted form may well answer "now log in".
  return first?.method() === 'GET' ? first.url() : undefined;
}

function placeOf({hostname, pathname, hash}: URL): string {
  const route = /^#!?\/./.test(hash) ? hash : '';
  return `${hostname.replace(/^www\./, '')}${pathname.replace(/(\/index)?(\.html?)?\/*$/, '')}${route}`;
}

// Whether a page is the real one, as a pure function of what was seen of it.
import {weights} from '../../../model/outline.js';
import {clip, comparable} from '../../../model/text.js';
import {type FailedLoad, type UncaughtError, withoutQuery} from '../../session/page-errors.js';
import {errorSignOf, hintsAtError} from './error-page.js';
import {isEmptyShell, type LoadEvidence, spoilingLoadOf} from './failed-loads.js';
import {duePlaceholderOf} from './loading.js';

export interface NotFoundResponse {
  path: string;
  /** Where its redirects ended. */
  url: string;
  /** The text in the HTML as it was sent, with the title's. */
  text: string;
}

export interface PageEvidence extends LoadEvidence {
  /** Absent after an interaction, which may have led anywhere. */
  requestedUrl: string | undefined;
  forwardsTo: string | null;
  hasRetryAfter: boolean;
  failures: FailedLoad[];
  uncaughtError: UncaughtError | undefined;
  notFound?: NotFoundResponse | undefined;
}

export interface PageProblem {
  message: string;
  /** The engines may still test the page, though it cannot pass. */
  isTestable: boolean;
}

const orAnyPage = 'or set "anyPage": true to test the page as it is.';
/** The home page of a site, or of one of its languages. */
const homePath = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?((index|default|home)(\.\w+)?)?$/i;

/** Three words in a row, or as much in a script without spaces. An error page has that much to say. */
const sentence = /[\p{L}\p{M}]+,? [\p{L}\p{M}]+,? \p{L}|[\u0e00-\u0eff\u3040-\u9fff]{6}/u;

export function problemOf(evidence: PageEvidence): PageProblem | undefined {
  const {url, outline, forwardsTo} = evidence;
  const cause = causeOf(evidence);
  if (cause) return {message: `${url} ${cause}, ${orAnyPage}`, isTestable: false};
  if (forwardsTo)
    return {
      message: `${url} forwards to ${forwardsTo}, which could not be reached.`,
      isTestable: true,
    };
  if (!outline.blank) return undefined;
  const thrown = evidence.uncaughtError?.message;
  const after = thrown ? ` after an uncaught error ("${clip(thrown, 120)}")` : '';
  return {
    message: `${url} is blank${after}. Check the address and the site, ${orAnyPage}`,
    isTestable: true,
  };
}

/** Whether the answer to a made-up address could tell what the page is. */
export function needsNotFoundProbe({
  url,
  requestedUrl,
  outline,
  followsInteraction,
}: PageEvidence): boolean {
  const {weight, fields, media, links, lines, mayChange, hasHiddenText} = outline;
  // An app whose views all lie in one file sends that file for every address.
  if (
    !url.startsWith('http') ||
    fields > 0 ||
    (mayChange && hasHiddenText && !hintsAtError(outline))
  )
    return false;
  if (hintsAtError(outline)) return true;
  // Many a site answers every unknown address with its home page.
  const isHome = (one = ''): boolean => homePath.test(URL.parse(one)?.pathname ?? '');
  if (isHome(url) || (isHome(requestedUrl) && links > 0)) return false;
  const isDeadEnd = weight < weights.small && media <= 1 && links <= 5;
  return (
    !followsInteraction &&
    isDeadEnd &&
    [...outline.headings, ...lines].some(text => sentence.test(text))
  );
}

function causeOf(evidence: PageEvidence): string | undefined {
  const {url, outline, failures, uncaughtError, hasRetryAfter} = evidence;
  const load = spoilingLoadOf(failures, evidence);
  if (load) {
    const what = `its ${load.kind} ${withoutQuery(load.url)} ${outcomeOf(load)}`;
    return `is incomplete: ${what}. Run the job again when that loads`;
  }
  const sign = errorSignOf(outline, url);
  if (sign) return `${sign}. Check the address and the site`;
  if (hasRetryAfter && outline.weight < weights.full)
    return 'is a stand-in: its server sent Retry-After. Run the job again when the site is back';
  if (uncaughtError && hasCrashed(evidence))
    return `has no content after an uncaught error ("${clip(uncaughtError.message, 120)}"). Mend the page's script`;
  const placeholder = duePlaceholderOf(outline);
  if (placeholder) {
    const {kind} = placeholder;
    const name =
      kind === 'possible notice' ? 'loading notice' : kind === 'motion' ? 'spinner' : kind;
    return `was still loading at the time limit: a ${name} stood in place of its content. Raise "navigation.timeout"`;
  }
  if (isSoftNotFound(evidence))
    return 'shows what the site serves for an address that does not exist. Check the address and the site';
  return undefined;
}

/** An app that dies leaves its shell empty, or puts a line of its own there. */
function hasCrashed({outline, uncaughtError, hasScriptedText}: PageEvidence): boolean {
  const {blank, weight, fields, media, links, headings} = outline;
  if (blank) return false;
  const isDeadEnd = weight < weights.scant && fields + media === 0 && links <= 1;
  const isFallback = isDeadEnd && hasScriptedText && headings.length <= 2;
  return isEmptyShell(outline) || (isFallback && uncaughtError?.isOwn === true);
}

function outcomeOf({outcome}: FailedLoad): string {
  if (outcome === 'unanswered') return 'did not answer in time';
  return outcome === 'broken' ? 'could not be reached' : `answered with status ${outcome}`;
}

function isSoftNotFound({url, requestedUrl, outline, notFound}: PageEvidence): boolean {
  if (!notFound) return false;
  const {pathname} = new URL(url);
  // The page to which unknown addresses are sent is a real one for whoever names it.
  const isFallback = new URL(notFound.url).pathname === pathname;
  const wasNamed = URL.parse(requestedUrl ?? url)?.pathname === pathname;
  if (isFallback && wasNamed && !hintsAtError(outline)) return false;
  // An error page may echo the address, and give a time or a request's id.
  const plain = (text: string, path: string): string =>
    comparable(path.length > 1 ? text.replaceAll(path, '') : text).replace(
      /[\da-f:.-]{8,}|\s/g,
      '',
    );
  const sent = plain(notFound.text, notFound.path);
  const shown = [outline.title, ...outline.headings, ...outline.lines];
  return shown.length > 1 && shown.every(text => sent.includes(plain(text, pathname)));
}

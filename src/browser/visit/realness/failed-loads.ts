import {type Outline, weights} from '../../../model/outline.js';
import {domainOf} from '../../../system/network/domains.js';
import type {PageFacts} from '../../core/api.page.js';
import type {FailedLoad} from './mishaps.js';
import {errorPhrase, errorWord} from './phrases.js';

/** In support only: a request with such a name spoils a page too, if the page is not there. */
const counterName =
  /(^|[^a-z])(ads?|analytics?|badge|beacon|collect|count(er)?s?|gtag|gtm|heartbeat|hits?|insights|likes|logs?|matomo|metrics|pageviews?|ping|piwik|pixel|plausible|rum|sentry|stats?|telemetry|track(er|ing)?|umami|unread|views|visit(or)?s?)([^a-z]|$)/i;
const failureNotice = /\b(could ?n.?t|failed to|unable to) (be )?(load|fetch|get)/i;

export interface Circumstances {
  url: string;
  outline: Outline;
  files: PageFacts['files'];
  followsInteraction: boolean;
  /** Some of its text is not in the HTML that the server sent. Only found out after a mishap. */
  hasScriptedText: boolean;
}

/** The first failure without which the page would have been another. */
export function spoilingLoadOf(
  failures: FailedLoad[],
  page: Circumstances,
): FailedLoad | undefined {
  const isOwn = ({url}: FailedLoad): boolean => domainOf(url) === domainOf(page.url);
  const needed = failures.find(failure => isOwn(failure) && isNeeded(failure, page));
  if (needed || !isEmptyShell(page.outline)) return needed;
  // An app may come from another site, and a release may have lost a script.
  return failures.find(({url, kind, outcome}) => {
    if (kind === 'style sheet' || isCounter(url)) return false;
    return kind === 'script' || !isClientError(outcome);
  });
}

/** A page with no more than headings and menus around the place for its content. */
export function isEmptyShell({weight, vacancies, blank, placeholders}: Outline): boolean {
  return blank || (weight === 0 && vacancies + placeholders.length > 0);
}

export function isCounter(url: string): boolean {
  const {hostname, pathname} = new URL(url);
  const [subdomain = ''] = hostname.split('.').slice(0, -2);
  // A folder of that name, such as "views", may hold the app.
  return (
    counterName.test(`${subdomain} ${/[^/]*\/?$/.exec(pathname)?.[0]}`) ||
    /\/(analytics|track|counter|count|hits?)\//.test(pathname)
  );
}

function isNeeded({url, kind, outcome, isLate}: FailedLoad, page: Circumstances): boolean {
  if (isClientError(outcome)) return false;
  const {outline, files, hasScriptedText} = page;
  if (kind === 'style sheet') return !files.unusedSheets.includes(url);
  const {weight, vacancies, hasEmptyList} = outline;
  const isWanting = showsWant(outline);
  if (isCounter(url))
    return weight < weights.scant && (isWanting || hasEmptyList || isEmptyShell(outline));
  const script = files.scripts.find(one => one.url === url);
  // Neither a long poll nor a shared worker's script is seen to be answered.
  if (!script && outcome === 'unanswered') return isWanting && weight < weights.full;
  if (kind === 'script' && !script?.isAsync) return true;
  if (isWanting || hasEmptyList || (isLate && page.followsInteraction)) return true;
  return weight < (vacancies > 0 || hasScriptedText ? weights.full : 2 * weights.scant);
}

/** Whether the page shows that it waits for something, or says that something failed. */
function showsWant({placeholders, hasAlert, lines}: Outline): boolean {
  const saysSo = (line: string): boolean =>
    line.length < weights.scant &&
    (errorPhrase.test(line) || failureNotice.test(line) || errorWord.exec(line)?.index === 0);
  return hasAlert || placeholders.some(({kind}) => kind !== 'motion') || lines.some(saysSo);
}

function isClientError(outcome: FailedLoad['outcome']): boolean {
  return typeof outcome === 'number' && outcome < 500 && outcome !== 429 && outcome !== 408;
}

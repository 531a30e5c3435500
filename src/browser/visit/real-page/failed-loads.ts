import {type Outline, weights} from '../../../model/outline.js';
import {domainOf} from '../../../system/network/domains.js';
import type {PageFacts} from '../../core/facts.page.js';
import type {FailedLoad} from '../../session/page-errors.js';
import {errorPhrase, errorWord} from './phrases.js';

/** In support only: a request with such a name spoils a page too, if the page is not there. */
const analyticsName =
  /(^|[^a-z])(ads?|analytics?|badge|beacon|collect|count(er)?s?|gtag|gtm|heartbeat|hits?|insights|likes|logs?|matomo|metrics|pageviews?|ping|piwik|pixel|plausible|rum|sentry|stats?|telemetry|track(er|ing)?|umami|unread|views|visit(or)?s?)([^a-z]|$)/i;
const failureNotice = /\b(could ?n.?t|failed to|unable to) (be )?(load|fetch|get)/i;

export interface LoadEvidence {
  url: string;
  outline: Outline;
  files: PageFacts['files'];
  followsInteraction: boolean;
  /** Some of its text is not in the HTML that the server sent. Only found out after an error. */
  hasScriptedText: boolean;
}

/** The first failure without which the page would have been another. */
export function spoilingLoadOf(failures: FailedLoad[], page: LoadEvidence): FailedLoad | undefined {
  const isOwn = ({url}: FailedLoad): boolean => domainOf(url) === domainOf(page.url);
  const needed = failures.find(failure => isOwn(failure) && isNeeded(failure, page));
  if (needed || !isEmptyShell(page.outline)) return needed;
  // An app may come from another site, and a release may have lost a script.
  return failures.find(({url, kind, outcome}) => {
    if (kind === 'style sheet' || isAnalytics(url)) return false;
    return kind === 'script' || !isClientError(outcome);
  });
}

/** A page with no more than headings and menus around the place for its content. */
export function isEmptyShell({weight, vacancies, blank, placeholders}: Outline): boolean {
  return blank || (weight === 0 && vacancies + placeholders.length > 0);
}

export function isAnalytics(url: string): boolean {
  const {hostname, pathname} = new URL(url);
  const [subdomain = ''] = hostname.split('.').slice(0, -2);
  // A folder of that name, such as "views", may hold the app.
  return (
    analyticsName.test(`${subdomain} ${/[^/]*\/?$/.exec(pathname)?.[0]}`) ||
    /\/(analytics|track|counter|count|hits?)\//.test(pathname)
  );
}

function isNeeded({url, kind, outcome, isLate}: FailedLoad, page: LoadEvidence): boolean {
  if (isClientError(outcome)) return false;
  const {outline, files, hasScriptedText} = page;
  if (kind === 'style sheet') return !files.unusedSheets.includes(url);
  const {weight, vacancies, hasEmptyList} = outline;
  const isWaitingOrFailed = showsWaitOrFailure(outline);
  if (isAnalytics(url))
    return weight < weights.scant && (isWaitingOrFailed || hasEmptyList || isEmptyShell(outline));
  const script = files.scripts.find(one => one.url === url);
  // Neither a long poll nor a shared worker's script is seen to be answered.
  if (!script && outcome === 'unanswered') return isWaitingOrFailed && weight < weights.full;
  if (kind === 'script' && !script?.isAsync) return true;
  if (isWaitingOrFailed || hasEmptyList || (isLate && page.followsInteraction)) return true;
  return weight < (vacancies > 0 || hasScriptedText ? weights.full : 2 * weights.scant);
}

/** Whether the page shows that it waits for something, or says that something failed. */
function showsWaitOrFailure({placeholders, hasAlert, lines}: Outline): boolean {
  const saysSo = (line: string): boolean =>
    line.length < weights.scant &&
    (errorPhrase.test(line) || failureNotice.test(line) || errorWord.exec(line)?.index === 0);
  return hasAlert || placeholders.some(({kind}) => kind !== 'motion') || lines.some(saysSo);
}

function isClientError(outcome: FailedLoad['outcome']): boolean {
  return typeof outcome === 'number' && outcome < 500 && outcome !== 429 && outcome !== 408;
}

const longestUrl = 2000;
const mostSteps = 30;
/** Two years of months each way, or seven weeks of days. */
const mostCalendarPages = 50;
const longestQueryChain = 200;

const year = String.raw`(?<!\d)(?:19|20)\d\d`;
const month = String.raw`(?:0?[1-9]|1[0-2]|w\d\d?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`;
const datedPath = new RegExp(String.raw`${year}[/-]${month}(?:[/-]\d\d?)?(?:/|\.html?)?$`, 'i');
const datedQuery = new RegExp(
  String.raw`[?&](?:\w*date|day|week|month|year)=-?\d|=${year}-${month}(?!\d)`,
  'i',
);

/** The page that a link is on. */
export interface Referrer {
  url: string;
  /** How many links in a row led to it that changed only the query. */
  queryChain: number;
}

/** Tells the links that lead on for ever. It counts, so it must be asked once for each new link. */
export class CrawlTrapDetector {
  readonly #calendarPages = new Map<string, number>();

  /** What kind of trap the link is, if it is one. */
  kindOf(link: string, from: Referrer): string | undefined {
    const url = new URL(link);
    const steps = url.pathname.split('/').filter(Boolean);
    if (link.length > longestUrl || steps.length > mostSteps) return 'an overlong URL';
    if (repeatsItself(steps)) return 'a path that repeats itself';
    if (queryChainOf(link, from) > longestQueryChain) return 'an endless series of queries';
    // An archive may list any number of dates. Only a date that leads to another is suspect.
    if (!isDated(url) || !isDated(new URL(from.url))) return undefined;
    const shape = shapeOf(url);
    const count = (this.#calendarPages.get(shape) ?? 0) + 1;
    this.#calendarPages.set(shape, count);
    return count > mostCalendarPages ? 'a calendar' : undefined;
  }
}

export function queryChainOf(link: string, from: Referrer): number {
  return link.split('?', 1)[0] === from.url.split('?', 1)[0] ? from.queryChain + 1 : 0;
}

/** Whether some run of steps comes three times in a row, as a wrong relative link makes it. */
function repeatsItself(steps: string[]): boolean {
  return steps.some((_, start) => {
    for (let length = 1; start + 3 * length <= steps.length; length++) {
      const run = steps.slice(start, start + 3 * length);
      const repeats = run.every((step, at) => step === run[at % length]);
      if (repeats && run.some(step => /\D/.test(step))) return true;
    }
    return false;
  });
}

function isDated({pathname, search}: URL): boolean {
  return datedPath.test(pathname) || datedQuery.test(search);
}

function shapeOf({pathname, searchParams}: URL): string {
  return `${pathname.replace(datedPath, '*').replace(/\d+/g, '0')}?${[...searchParams.keys()].sort()}`;
}

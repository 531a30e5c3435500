import {cleanUrl, originOf, pageKey, staysOnSite} from './address.js';
import {Levels} from './levels.js';
import {type Refusal, refusalFor, type Scope} from './scope.js';
import {queryChainOf, type Trail} from './traps.js';
import type {Link, Outcome, Visit} from './visit.js';

export interface Skip {
  url: string;
  reason:
    | Refusal['reason']
    | Exclude<Outcome['kind'], 'reported' | 'moved'>
    | 'other-origin'
    | 'maxPages';
  detail?: string | undefined;
  linkedFrom?: string | undefined;
}

interface Entry extends Trail {
  visit: Visit;
  source: 'job' | 'sitemap' | 'link' | 'redirect';
  linkedFrom?: string | undefined;
  /** The first page that was redirected to this one. */
  alias?: Entry | undefined;
  /** Held only from its arrival until its turn. */
  outcome?: Outcome | undefined;
  /** It was found to act while it waited, and was not visited. */
  refusal?: Refusal | undefined;
  settledAs?: Outcome['kind'];
}

export interface Plan {
  own: string[];
  listed: string[];
  maxPages: number;
  scope: Scope;
  /** It follows links with a session. */
  isWary?: boolean;
}

/** Says what to visit next. The same outcomes give the same pages, in whatever order they come. */
export class Frontier {
  /** The pages that have a report, in breadth-first order. */
  readonly reported: string[] = [];
  readonly #plan: Plan;
  readonly #levels = new Levels<Entry>();
  readonly #known = new Map<string, Entry>();
  readonly #inWork = new Map<Visit, Entry>();
  readonly #skips = new Map<string, Skip>();
  /** Skipped for the way that a link to them was marked. A plain link still leads there. */
  readonly #passedOver = new Set<string>();
  /** Origins that sent a named page on to their `https` or `www` twin. */
  readonly #twins = new Map<string, string>();

  constructor(plan: Plan) {
    this.#plan = plan;
    // A job that names two fragments of one page means to see both.
    const byAddress = new Map(plan.own.map(url => [pageKey(url) + new URL(url).hash, url]));
    for (const url of byAddress.values()) this.#admit(url, 'job');
    for (const url of plan.listed) {
      if (this.#isNew(url) && !this.#refuse(url, plan.scope.refuseListed(url))) {
        this.#admit(url, 'sitemap');
      }
    }
  }

  get waiting(): number {
    return Math.min(this.#levels.unbegun.size, this.#room);
  }

  /** What has no report and why. It is complete once no visit is in work and none is given. */
  get skipped(): Skip[] {
    const left = [...this.#levels.unbegun].map(
      ({url, linkedFrom}): Skip => ({url, reason: 'maxPages', linkedFrom}),
    );
    return [...this.#skips.values(), ...left];
  }

  /** Gives nothing while it takes an outcome to tell what comes next, and at the end. */
  next(): Visit | undefined {
    for (;;) {
      const entry = this.#handOut();
      if (!entry) return undefined;
      entry.refusal = entry.visit.own ? undefined : this.#plan.scope.refuseMarked(entry.url);
      if (!entry.refusal) {
        this.#inWork.set(entry.visit, entry);
        return entry.visit;
      }
      this.#settleReady();
    }
  }

  record(visit: Visit, outcome: Outcome): void {
    (this.#inWork.get(visit) as Entry).outcome = outcome;
    this.#inWork.delete(visit);
    if (outcome.kind === 'reported') {
      for (const link of this.#ownLinks(outcome)) this.#plan.scope.note(link);
    }
    this.#settleReady();
  }

  /** With a session, all the links of one depth are seen before any is followed: one may show that another acts. */
  #handOut(): Entry | undefined {
    if (this.#room <= 0) return undefined;
    if (!this.#plan.isWary) return this.#levels.handOut();
    const awaitsFirstPage = this.reported.length === 0 && this.#levels.open > 0;
    return awaitsFirstPage ? undefined : this.#levels.handOut({waitsForLevel: true});
  }

  #settleReady(): void {
    for (const entry of this.#levels.settle(one => Boolean(one.outcome ?? one.refusal))) {
      if (entry.outcome) this.#settle(entry, entry.outcome);
      else this.#refuse(entry.url, entry.refusal, entry.linkedFrom);
      entry.outcome = undefined;
    }
  }

  /** Any open visit may turn out a page, so each holds a place under the cap. */
  get #room(): number {
    return this.#plan.maxPages - this.reported.length - this.#levels.open;
  }

  #settle(entry: Entry, outcome: Outcome): void {
    entry.settledAs = outcome.kind;
    if (entry.alias && leadsNowhere(entry)) {
      this.#revisit(entry.alias);
      if (entry.source === 'redirect') return;
    }
    if (outcome.kind === 'reported') {
      this.reported.push(entry.url);
      this.#followLinks(entry, outcome);
    } else if (outcome.kind === 'moved') this.#followRedirect(entry, outcome.to);
    else this.#skip(entry, outcome.kind, 'cause' in outcome ? outcome.cause : undefined);
  }

  #ownLinks({url: pageUrl, links}: {url: string; links: Link[]}): Link[] {
    const origin = originOf(pageUrl);
    return links
      .map(link => ({...link, url: this.#onTwin(link.url)}))
      .filter(({url}) => originOf(url) === origin);
  }

  #followLinks(page: Entry, outcome: {url: string; links: Link[]}): void {
    const {scope} = this.#plan;
    for (const {url, action, binding} of this.#ownLinks(outcome)) {
      const getsPlainLink = !action && this.#passedOver.delete(pageKey(url));
      if (!getsPlainLink && !this.#isNew(url)) continue;
      if (action && !binding) this.#passedOver.add(pageKey(url));
      const depth = this.#levels.depth + 1;
      const refusal = action ? refusalFor(action) : scope.refuseFound(url, depth, page);
      if (this.#refuse(url, refusal, page.url)) continue;
      this.#admit(url, 'link', {linkedFrom: page.url, queryChain: queryChainOf(url, page)});
    }
  }

  /** A page is tested under the URL that it ends at, so that its name is the same every night. */
  #followRedirect(from: Entry, to: string): void {
    const url = cleanUrl(to) ?? to;
    if (!staysOnSite(from.visit, url)) {
      if (from.source !== 'job') this.#skip(from, 'other-origin', url);
      else this.#skip(from, 'untested', `It leads to another site. Name ${url} to test that.`);
      return;
    }
    if (originOf(url) !== originOf(from.url)) this.#twins.set(originOf(from.url), originOf(url));
    const known = this.#known.get(pageKey(url));
    if (known) this.#joinAlias(known, from);
    else if (!this.#refuse(url, this.#refusalOfRedirect(from, url), from.linkedFrom)) {
      const {linkedFrom, queryChain} = from;
      this.#admit(url, 'redirect', {alias: from, linkedFrom, queryChain});
    }
  }

  #refusalOfRedirect(from: Entry, url: string): Refusal | undefined {
    const {scope} = this.#plan;
    if (from.source === 'link') return scope.refuseFound(url, this.#levels.depth, from);
    return from.source === 'job' ? undefined : scope.refuseListed(url);
  }

  #joinAlias(entry: Entry, alias: Entry): void {
    if (entry.alias) return;
    entry.alias = alias;
    if (!entry.settledAs) this.#levels.promote(entry);
    else if (leadsNowhere(entry)) this.#revisit(alias);
  }

  #revisit({visit, url, source, linkedFrom, queryChain}: Entry): void {
    const again = {...visit, followsRedirect: true};
    this.#levels.add({visit: again, url, source, linkedFrom, queryChain}, 'present');
  }

  #admit(url: string, source: Entry['source'], more: Partial<Entry> = {}): void {
    const own = source === 'job' || (source === 'redirect' && more.alias?.visit.own);
    const visit = {
      url,
      named: source === 'job' || source === 'sitemap',
      own,
      followsRedirect: false,
    };
    const entry = {url, visit, source, queryChain: 0, ...more};
    this.#known.set(pageKey(url), entry);
    this.#skips.delete(pageKey(url));
    this.#passedOver.delete(pageKey(url));
    this.#levels.add(entry, source === 'link' ? 'deeper' : 'present');
  }

  #isNew(url: string): boolean {
    const key = pageKey(url);
    return !this.#known.has(key) && !this.#skips.has(key);
  }

  #onTwin(url: string): string {
    const twin = this.#twins.get(originOf(url));
    return twin ? url.replace(originOf(url), twin) : url;
  }

  #refuse(url: string, refusal: Refusal | undefined, linkedFrom?: string): boolean {
    if (refusal) this.#skip({url, linkedFrom}, refusal.reason, refusal.detail);
    return refusal !== undefined;
  }

  #skip(page: Pick<Skip, 'url' | 'linkedFrom'>, reason: Skip['reason'], detail?: string): void {
    const {url, linkedFrom} = page;
    this.#skips.set(pageKey(url), {url, reason, detail, linkedFrom});
  }
}

/** Such as a URL with a token for one use, or a route that only the page's script knows. */
function leadsNowhere({settledAs}: Entry): boolean {
  return settledAs === 'dead-link' || settledAs === 'moved' || settledAs === 'login';
}

import type {PageFacts} from '../../browser/core/api.page.js';
import {type IndexedPage, indexPage, shownDocuments} from '../../browser/indexed-page.js';
import {anticipateFonts} from '../../browser/screenshot.js';
import type {Tab} from '../../browser/session/tab.js';
import {inspectArrival, isSameUrl, VisitFault} from '../../browser/visit/arrival.js';
import {loginDoubtOf, redirectedFrom} from '../../browser/visit/login-form.js';
import {examine} from '../../browser/visit/realness/examine.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {readMarkup} from '../../checkpoints/digest.js';
import {matchWaivers, waiverSelectors} from '../../checkpoints/waiver-matches.js';
import {isFault} from '../../model/errors.js';
import type {Unseen} from '../../model/report/results.js';
import type {Ledger} from '../ledger.js';
import {stateKeyOf} from '../reuse/keys.js';
import type {Reading} from './page-state.js';

export interface ReadRequest {
  checkpointIndex: number | null;
  /** The URL that was asked for, if nothing has been done to the page since. */
  requestedUrl: string | undefined;
  withMarkup: boolean;
  /** Keeps the page from navigating by itself. */
  hold?: boolean;
}

/** A page that moves on more often than this is held where it is. */
export const mostRetakes = 2;

/** Reads a settled page. If it moves on meanwhile, the page that it moves to is read. */
export async function readPage(ledger: Ledger, tab: Tab, request: ReadRequest): Promise<Reading> {
  for (let moves = 0; ; moves++) {
    try {
      if (request.hold || moves === mostRetakes) await tab.document.core().holdNavigation();
      return await readOnce(ledger, tab, request);
    } catch (error) {
      if (!isFault(error, 'page-moved') || moves >= mostRetakes) throw error;
      await settleAgain(tab);
    }
  }
}

async function readOnce(ledger: Ledger, tab: Tab, request: ReadRequest): Promise<Reading> {
  const {job, catalog, browsing} = ledger;
  if (job.reuse)
    await tab.document
      .core()
      .stillCanvases()
      .catch(() => {});
  const {facts, doubts, reservation} = await judge(ledger, tab, request);
  const {url} = tab;
  const {requestedUrl} = request;
  const askedFor = requestedUrl ?? redirectedFrom(tab.session.documentResponse(tab.page));
  if (job.strict && requestedUrl && !isSameUrl(requestedUrl, url)) {
    doubts.push(`${requestedUrl} led to ${url}, and the job is strict (badRedirection)`);
  }
  if (facts.hasModalDialog && requestedUrl) {
    ledger.warn(
      `A modal dialog is open on ${url}, so the page behind it may be hidden from the engines.`,
    );
  }

  await anticipateFonts(tab).catch(error => ledger.absorb(error));
  const waivers = job.waivers ?? [];
  const survey = await indexPage(
    tab,
    ledger.catalogues ? 'catalog' : 'cite',
    waiverSelectors(waivers),
  );
  await ledger.visitor.notePage(browsing, survey, ledger.actIndex);
  const markup = request.withMarkup ? await readMarkup(survey) : undefined;
  const unseen = [...survey.unseen, ...(await closedShadowTrees(survey))];
  const key = await stateKeyOf(ledger, survey);
  const matches = matchWaivers(waivers, survey);
  for (const selector of matches.invalidSelectors)
    ledger.warn(`A waiver's selector is not valid CSS: ${selector}`);
  if (unseen.length > 0)
    ledger.warn(`${unseen.length} part(s) of ${url} could not be seen by any engine.`);
  return {
    survey,
    url,
    title: facts.title,
    section: ledger.catalogues
      ? catalog.open(survey, request.checkpointIndex, matches, browsing.redactor)
      : undefined,
    markup,
    key,
    unseen,
    doubts,
    reservation,
    loginDoubt: job.anyPage ? undefined : askedFor && loginDoubtOf(askedFor, url, facts),
  };
}

/** An error page or a bot wall that a flow runs into is still a checkpoint, which shows what it was. */
async function judge(
  {job}: Ledger,
  tab: Tab,
  {requestedUrl}: ReadRequest,
): Promise<{facts: PageFacts; doubts: string[]; reservation?: string}> {
  try {
    const facts = await inspectArrival(tab);
    const doubt = job.anyPage ? undefined : await examine(tab, facts, requestedUrl);
    if (!doubt) return {facts, doubts: []};
    return {facts, doubts: [doubt.message], ...(doubt.isTestable && {reservation: doubt.message})};
  } catch (error) {
    if (!(error instanceof VisitFault && /^(status|captcha)/.test(error.reason))) throw error;
    return {facts: await tab.document.core().facts(), doubts: [error.message]};
  }
}

async function closedShadowTrees(page: IndexedPage): Promise<Unseen[]> {
  const hosts = shownDocuments(page).map(({document}) =>
    document.closedShadowHosts().catch(() => []),
  );
  const reason = 'This element has a closed shadow root, which no engine can enter.';
  return (await Promise.all(hosts)).flat().map(pathID => ({pathID, reason}));
}

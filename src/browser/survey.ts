import {unique} from '../model/collections.js';
import {Fault, isFault, messageOf} from '../model/errors.js';
import {limits} from '../model/limits.js';
import type {DocumentSurvey, FrameSlot, SurveyRequest} from '../model/page/core-api.js';
import {documentStep} from '../model/paths.js';
import type {Unseen} from '../model/report/results.js';
import {lengthened, withDeadline} from '../system/deadline.js';
import type {Tab} from './session/tab.js';
import type {PageDocument} from './worlds/page-document.js';

/** A document of the page whose elements have been indexed, so that engines can cite them. */
export interface SurveyedDocument {
  document: PageDocument;
  survey: DocumentSurvey;
  /** The frame element that holds it; absent for the outermost. */
  frame: FrameSlot | undefined;
  /** It and every frame around it is rendered. */
  shown: boolean;
}

/** A page at one moment: its documents, outermost first and then depth first. */
export interface PageSurvey {
  tab: Tab;
  documents: [SurveyedDocument, ...SurveyedDocument[]];
  /** Rendered frames that could not be entered. */
  unseen: Unseen[];
}

const frameMs = 5000;

export async function surveyPage(
  tab: Tab,
  purpose: SurveyRequest['purpose'],
  selectors: string[] = [],
): Promise<PageSurvey> {
  const request = {prefix: '', origin: null, maxElements: limits.pageElements, purpose, selectors};
  const {document} = tab;
  const top = {
    document,
    survey: await document.core().survey(request),
    frame: undefined,
    shown: true,
  };
  const page: PageSurvey = {tab, documents: [top], unseen: []};
  page.documents.push(...(await surveyFrames(top, request, page, {left: limits.framesPerPage})));

  if (purpose !== 'inspect') {
    // Some engines enter frames by themselves.
    const clobbered = unique(page.documents.flatMap(({survey}) => survey.clobbered)).sort();
    for (const part of page.documents) part.document.clobbered = clobbered;
  }

  const count = page.documents.reduce((sum, {survey}) => sum + survey.elementCount, 0);
  if (count > limits.pageElements) {
    throw new Fault(
      'prevented',
      `The page has ${count} elements; the limit is ${limits.pageElements}.`,
    );
  }
  return page;
}

/** The documents that a visitor can see. */
export function shownDocuments(page: PageSurvey): SurveyedDocument[] {
  return page.documents.filter(({shown}) => shown);
}

/** Whether the tab still shows the document that was surveyed. */
export async function isCurrent({tab, documents}: PageSurvey): Promise<boolean> {
  try {
    const {documentId, url} = documents[0].survey;
    // A single-page app moves to another route without loading another document.
    const samePath = (): boolean => URL.parse(tab.url)?.pathname === URL.parse(url)?.pathname;
    return (await tab.document.core().documentId()) === documentId && samePath();
  } catch (error) {
    if (isFault(error, 'page-moved')) return false;
    throw error;
  }
}

async function surveyFrames(
  parent: SurveyedDocument,
  request: SurveyRequest,
  page: PageSurvey,
  budget: {left: number},
): Promise<SurveyedDocument[]> {
  const surveys = parent.survey.frames.map(async (frame, position) => {
    const shown = parent.shown && frame.rendered;
    try {
      if (--budget.left < 0) {
        throw new Fault('prevented', `the page has more than ${limits.framesPerPage} frames`);
      }
      const child = {
        ...(await surveyFrame(parent, position, frame, request, page.tab)),
        frame,
        shown,
      };
      return [child, ...(await surveyFrames(child, request, page, budget))];
    } catch (error) {
      page.tab.session.browsing.signal.throwIfAborted();
      if (shown) page.unseen.push(unseenFrame(frame, error));
      return [];
    }
  });
  return (await Promise.all(surveys)).flat();
}

export function unseenFrame(frame: FrameSlot, error: unknown): Unseen {
  return {pathID: frame.pathID, reason: `This frame was not tested: ${messageOf(error)}`};
}

function surveyFrame(
  parent: SurveyedDocument,
  position: number,
  frame: FrameSlot,
  request: SurveyRequest,
  tab: Tab,
): Promise<Pick<SurveyedDocument, 'document' | 'survey'>> {
  const {signal, settings} = tab.session.browsing;
  const ms = lengthened(frameMs, settings);
  return withDeadline({ms, message: 'it does not answer.', signal}, async limit => {
    const document = await parent.document.enterFrame(position, limit);
    const inside = {...request, prefix: `${frame.pathID}${documentStep}`, origin: frame.origin};
    const survey = await document?.core(limit).survey(inside);
    const isErrorPage = /^(chrome-error:|about:(neterror|blocked|certerror))/.test(
      survey?.url ?? '',
    );
    if (!document || !survey || isErrorPage || (frame.src && survey.url === 'about:blank')) {
      throw new Fault('visit', 'it did not load.');
    }
    return {document, survey};
  });
}

import {locate} from '../../dom/locate.page.js';
import {excerptOf} from '../../dom/markup.page.js';
import {override, withOverrides, wrap} from '../../dom/override.page.js';
import {allRoots} from '../../dom/walk.page.js';
import type {ElementRef} from '../../model/paths.js';
import {type HtmlcsInternals, mendSniffs, sniffNamed, speedUpHtmlcs} from './patches.page.js';

export interface HtmlcsRequest {
  standard: 'WCAG2A' | 'WCAG2AA' | 'WCAG2AAA';
  /** The only sniffs to run; all of the standard's if absent. */
  sniffs: string[] | undefined;
  withExcerpts: boolean;
}

export interface HtmlcsMessage {
  type: 'error' | 'warning';
  code: string;
  message: string;
  element: ElementRef;
  tag: string;
  id: string;
  html: string;
}

export interface HtmlcsOutput {
  messages: HtmlcsMessage[];
  /** Sniff → the error that it threw. */
  failures: Record<string, string>;
}

interface NativeMessage {
  type: number;
  code: string;
  msg: string;
  element: Element | Document;
}

declare const HTMLCS: HtmlcsInternals & {
  ERROR: number;
  NOTICE: number;
  process(standard: string, top: Node, done: () => void, fail: () => void, language: string): void;
  getMessages(): NativeMessage[];
};
declare const HTMLCS_WCAG2AAA: {sniffs: string[]};

/** The title and language belong to a page as a whole, so frames are not asked for them. */
const pageLevelCode = /\.(2_4_2|3_1_1)\./;
/** HTML CodeSniffer looks IDs up in the document and cannot follow slots, so it misjudges these. */
const misreadInShadow =
  '[id], [for], [aria-labelledby], [aria-describedby], [href^="#"], :has(slot)';

let failures: Record<string, string> = {};
let wanted: string[] | undefined;

mendSniffs(HTMLCS);

// One sniff's exception, as on an ID with a quote in it, would otherwise end the whole run.
for (const name of HTMLCS_WCAG2AAA.sniffs) {
  // This one is only a library for the other sniffs on contrast.
  if (name.endsWith('_Contrast')) continue;
  const sniff = sniffNamed(name);
  wrap(sniff, 'process', process => (element, top) => {
    try {
      if (!wanted || wanted.includes(name)) process.call(sniff, element, top);
    } catch (error) {
      failures[name] ??= String(error);
    }
  });
}

function sniffDocument(standard: string): NativeMessage[] {
  let finished = false;
  const done = (): void => {
    finished = true;
  };
  withOverrides(speedUpHtmlcs(HTMLCS), () =>
    HTMLCS.process(standard, document, done, () => {}, 'en'),
  );
  if (!finished) throw new Error('HTML CodeSniffer did not finish.');
  return HTMLCS.getMessages().filter(({type}) => type !== HTMLCS.NOTICE);
}

/** A second pass, in which the engine's element lists hold the shadow trees' content instead. */
function sniffShadowTrees(standard: string): NativeMessage[] {
  const shadowRoots = allRoots().slice(1);
  if (shadowRoots.length === 0) return [];
  const {getAllElements} = HTMLCS.util;
  const inShadowTrees = override(HTMLCS.util, {
    getAllElements: (top: ParentNode = document, selector = '*') =>
      (top === document ? shadowRoots : [top])
        .flatMap(root => getAllElements(root, selector))
        .filter(element => element.checkVisibility()),
  });
  return withOverrides([inShadowTrees], () => sniffDocument(standard)).filter(
    ({element}) =>
      element instanceof Element &&
      element.getRootNode() !== document &&
      (element.matches('img') || !element.matches(misreadInShadow)),
  );
}

function toMessage(native: NativeMessage, request: HtmlcsRequest): HtmlcsMessage {
  const element = native.element instanceof Element ? native.element : document.documentElement;
  return {
    type: native.type === HTMLCS.ERROR ? 'error' : 'warning',
    code: native.code,
    message: native.msg,
    element: locate(element),
    tag: element.localName,
    id: element.getAttribute('id') ?? '',
    html: request.withExcerpts ? excerptOf(element) : '',
  };
}

export default {
  scan(request: HtmlcsRequest): HtmlcsOutput {
    const unknown = request.sniffs?.filter(name => !HTMLCS_WCAG2AAA.sniffs.includes(name));
    if (unknown?.length) throw new Error(`HTML CodeSniffer has no sniff ${unknown.join(', ')}.`);
    wanted = request.sniffs;
    failures = {};
    const messages = [...sniffDocument(request.standard), ...sniffShadowTrees(request.standard)]
      .filter(({code}) => !wanted || wanted.some(name => code.includes(`.${name}.`)))
      .filter(({code}) => window === window.top || !pageLevelCode.test(code))
      .map(message => toMessage(message, request));
    return {messages, failures};
  },
};

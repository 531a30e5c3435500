import {locate} from '../../dom/locate.page.js';
import {excerptOf} from '../../dom/markup.page.js';
import {under} from '../../dom/override.page.js';
import {allRoots} from '../../dom/walk.page.js';
import type {HtmlcsApi, HtmlcsMessage, HtmlcsRequest} from './api.page.js';
import {type HtmlcsInternals, htmlcsShortcuts} from './patches.page.js';

interface NativeMessage {
  type: number;
  code: string;
  msg: string;
  element: Element | Document;
}

interface Sniff {
  process?(element: Node, top: Node): void;
}

declare const HTMLCS: HtmlcsInternals & {
  ERROR: number;
  process(standard: string, top: Node, done: () => void, fail: () => void, language: string): void;
  getMessages(): NativeMessage[];
  getTranslation(key: string): string | undefined;
};
declare const HTMLCS_WCAG2AAA: {sniffs: string[]};
declare const HTMLCS_WCAG2AAA_Sniffs_Principle2_Guideline2_2_2_2_1: Sniff;

/** The title and language belong to a page as a whole, so frames are not asked for them. */
const pageLevelCode = /\.(2_4_2|3_1_1)\./;
/** HTML CodeSniffer looks IDs up in the document and cannot follow slots, so it misjudges these. */
const misreadInShadow =
  '[id], [for], [aria-labelledby], [aria-describedby], [href^="#"], :has(slot)';

let failures: Record<string, string> = {};
let wanted: string[] | undefined;

// Sniff 1.3.5 asks for its messages with another spelling than the translations have, and throws.
const translate = HTMLCS.getTranslation.bind(HTMLCS);
HTMLCS.getTranslation = key =>
  translate(key) ?? translate(key.replace('AutoComplete', 'Autocomplete')) ?? key;

// Sniff 2.2.1 throws on a `meta` refresh without content, which refreshes nothing.
const timing = HTMLCS_WCAG2AAA_Sniffs_Principle2_Guideline2_2_2_2_1;
const sniffTiming = timing.process?.bind(timing);
timing.process = (meta, top) => {
  if (meta instanceof Element && meta.hasAttribute('content')) sniffTiming?.(meta, top);
};

// One sniff's exception, as on an ID with a quote in it, would otherwise end the whole run.
for (const name of HTMLCS_WCAG2AAA.sniffs) {
  const sniff: Sniff = Reflect.get(
    globalThis,
    `HTMLCS_WCAG2AAA_Sniffs_${name.replaceAll('.', '_')}`,
  );
  const process = sniff.process?.bind(sniff);
  sniff.process = (element, top) => {
    try {
      if (!wanted || wanted.includes(name)) process?.(element, top);
    } catch (error) {
      failures[name] ??= String(error);
    }
  };
}

function sniffDocument(standard: string): NativeMessage[] {
  let finished = false;
  const done = (): void => {
    finished = true;
  };
  under(htmlcsShortcuts(HTMLCS), () => HTMLCS.process(standard, document, done, () => {}, 'en'));
  if (!finished) throw new Error('HTML CodeSniffer did not finish.');
  return HTMLCS.getMessages();
}

/** A second pass, in which the engine's element lists hold the shadow trees' content instead. */
function sniffShadowTrees(standard: string): NativeMessage[] {
  const shadowRoots = allRoots().slice(1);
  if (shadowRoots.length === 0) return [];
  const {getAllElements} = HTMLCS.util;
  HTMLCS.util.getAllElements = (top = document, selector = '*') =>
    (top === document ? shadowRoots : [top])
      .flatMap(root => getAllElements(root, selector))
      .filter(element => element.checkVisibility());
  try {
    return sniffDocument(standard).filter(
      ({element}) =>
        element instanceof Element &&
        element.getRootNode() !== document &&
        (element.matches('img') || !element.matches(misreadInShadow)),
    );
  } finally {
    HTMLCS.util.getAllElements = getAllElements;
  }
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
  scan(request) {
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
} satisfies HtmlcsApi;

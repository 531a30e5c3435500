import type {FrameLocator, Locator, Page} from 'playwright';
import {loadPlaywright} from '../playwright.js';
import {readBundle} from '../worlds/page-script.js';
import type {FinderRequest} from './finder.page.js';
import type {ElementQuery, questions} from './questions.page.js';

/** The page, or a frame in it. */
export type PageOrFrame = Page | FrameLocator;

type Questions = typeof questions;
type AfterFirst<List> = List extends [unknown, ...infer Rest] ? Rest : [];

const engineName = 'dropkerb';
let registration: Promise<void> | undefined;

export function registerFinder(): Promise<void> {
  registration ??= loadPlaywright().selectors.register(
    engineName,
    {content: `(() => {${readBundle('finder')}; return pageScript.default})()`},
    {contentScript: true},
  );
  return registration;
}

/** Enters the frames that a selector names; ` >>> ` separates nested ones. */
export function enterFrames(page: Page, frame: string | undefined): PageOrFrame {
  const selectors = frame?.split('>>>') ?? [];
  return selectors.reduce<PageOrFrame>(
    (scope, css) => scope.locator(css.trim()).first().contentFrame(),
    page,
  );
}

export function findByText(scope: PageOrFrame, query: ElementQuery): Locator {
  return scope.locator(toSelector({find: query}));
}

export function findFocused(scope: PageOrFrame): Locator {
  return scope.locator(toSelector({find: 'focused'}));
}

/** Asks about the element that a locator names, waiting for it for at most `timeout` ms. */
export async function ask<Question extends keyof Questions>(
  subject: Locator,
  timeout: number,
  question: Question,
  ...args: AfterFirst<Parameters<Questions[Question]>>
): Promise<ReturnType<Questions[Question]>> {
  const answer = await subject.locator(toSelector({ask: question, args})).textContent({timeout});
  return JSON.parse(answer ?? 'null');
}

export function rootOf(scope: PageOrFrame): Locator {
  return scope.locator('xpath=/*');
}

function toSelector(request: FinderRequest): string {
  // Playwright splits selectors at `>>` and tracks quotes, so neither may appear.
  return `${engineName}=${encodeURIComponent(JSON.stringify(request)).replaceAll("'", '%27')}`;
}

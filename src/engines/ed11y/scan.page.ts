import {locate} from '../../dom/locate.page.js';
import {excerptOf} from '../../dom/markup.page.js';
import {finishLoading, override, under} from '../../dom/override.page.js';
import {allElements} from '../../dom/walk.page.js';
import type {Ed11yApi, Ed11yResult} from './api.page.js';

declare const Ed11y: {
  new (options: object): unknown;
  M: Record<string, {tip?: unknown}>;
  results: (Omit<Ed11yResult, 'element' | 'html'> & {element: Element})[];
};

finishLoading();

const ignore = (): void => {};

/** Runs the engine to its end at once, so that the page never meets these stand-ins. */
function check(): void {
  const tasks: (() => void)[] = [];
  let finished = false;
  const elements = allElements();
  const throughShadows = {
    querySelectorAll: (selector: string) => elements.filter(element => element.matches(selector)),
  };
  const overrides = [
    override(globalThis, {
      localStorage: {getItem: () => null, setItem: ignore},
      addEventListener: ignore,
      setTimeout: (task: (value: unknown) => void, _ms: number, value: unknown) =>
        tasks.push(() => task(value)),
    }),
    override(document, {
      ...throughShadows,
      readyState: 'complete',
      addEventListener: ignore,
      dispatchEvent({type}: Event) {
        finished ||= type === 'ed11yResults';
      },
    }),
    override(document.documentElement, throughShadows),
  ];
  under(overrides, () => {
    new Ed11y({alertMode: 'headless', cssUrls: [], checkRoots: ':root'});
    for (const task of tasks) if (!finished) task();
  });
  if (!finished) throw new Error('Editoria11y did not finish.');
}

export default {
  scan({rules, withExcerpts}) {
    check();
    const results = Ed11y.results
      .filter(({test}) => !rules || rules.includes(test))
      .map(({test, content, dismissalKey, element}) => ({
        test,
        content,
        dismissalKey,
        html: withExcerpts ? excerptOf(element) : '',
        element: locate(element),
      }));
    return {results, known: Object.keys(Ed11y.M).filter(key => Ed11y.M[key]?.tip), failures: {}};
  },
} satisfies Ed11yApi;

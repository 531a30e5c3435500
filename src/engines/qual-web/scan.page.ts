import {colourOf} from '../../dom/colours.page.js';
import {locate} from '../../dom/locate.page.js';
import {finishLoading, override, under} from '../../dom/override.page.js';
import {clip} from '../../model/text.js';
import {mistakesFrameForPage} from '../whole-page.page.js';
import type {
  QualWebApi,
  QualWebAssertion,
  QualWebModule,
  QualWebOutput,
  QualWebResult,
} from './api.page.js';
import {keepStampsAside} from './stamps.page.js';

type NativeResult = QualWebResult<{pointer: string; htmlCode: Element}>;

interface NativeRule {
  execute?(...args: unknown[]): void;
  getFinalResults(): QualWebAssertion<NativeResult>;
}

interface Tester {
  assertions: Map<string, NativeRule>;
  toExecute: Record<string, boolean>;
  execute(data: object): void;
  configureCompositeRules?(): void;
  validateMetaElements?(elements: unknown[]): void;
  validateZoomedTextNodeNotClippedWithCSSOverflow?(): void;
}

interface Wrapper {
  element: Element;
  elementHasAttribute(name: string): boolean;
  getElementStyleProperty(name: string, pseudo: string | null): string;
  hasCSSRules(): boolean;
}

interface Page {
  createQWElement(element: Element): Wrapper;
  getElements(selector: string): Wrapper[];
}

type Runner = new (options: object, locale: string) => {tester: Tester};

const engine = globalThis as unknown as {
  QWPage: new (top: Document, withCss: boolean) => Page;
  qwPage: Page;
  disabledWidgets: unknown;
  AccessibilityUtils: {getDisabledWidgets(): unknown};
} & Record<`${'ACTRules' | 'WCAGTechniques' | 'BestPractices'}Runner`, Runner>;

const runners: [QualWebModule, Runner][] = [
  ['act-rules', engine.ACTRulesRunner],
  ['wcag-techniques', engine.WCAGTechniquesRunner],
  ['best-practices', engine.BestPracticesRunner],
];

const modernColour = /\b(?:(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

function asRgb(css: string): string {
  const [red, green, blue, alpha] = colourOf(css);
  const channels = [red, green, blue].map(Math.round).join(', ');
  return alpha === 1 ? `rgb(${channels})` : `rgba(${channels}, ${alpha.toFixed(2)})`;
}

finishLoading();

// Each frame gets a run of its own.
override(engine.QWPage.prototype, {processIframes(): void {}});
const wrapper: Wrapper = Object.getPrototypeOf(
  engine.qwPage.createQWElement(document.documentElement),
);
const {elementHasAttribute, getElementStyleProperty} = wrapper;
override(wrapper, {
  // Its own excerpts reload images and break Trusted Types, and its pointers stop at shadow roots.
  getElementHtmlCode(): Element {
    return this.element;
  },
  // Its contrast rules throw on most other notations, and misread the rest.
  getElementStyleProperty(name: string, pseudo: string | null): string {
    const value = getElementStyleProperty.call(this, name, pseudo);
    return /^(color|background)/.test(name) ? value.replace(modernColour, asRgb) : value;
  },
  elementHasAttribute(name: string): boolean {
    return name === 'qw-css-rules' ? this.hasCSSRules() : elementHasAttribute.call(this, name);
  },
});

function runModule(
  {tester}: InstanceType<Runner>,
  codes: string[],
  failures: QualWebOutput['failures'],
): QualWebAssertion<NativeResult>[] {
  for (const [code, rule] of tester.assertions) {
    tester.toExecute[code] = codes.includes(code);
    const execute = rule.execute?.bind(rule);
    // One rule's exception would otherwise end the whole run.
    rule.execute = (...args) => {
      try {
        execute?.(...args);
      } catch (error) {
        failures[code] ??= String(error);
      }
    };
  }
  tester.configureCompositeRules?.();
  tester.validateMetaElements?.(engine.qwPage.getElements('meta'));
  tester.execute({});
  tester.validateZoomedTextNodeNotClippedWithCSSOverflow?.();
  return codes.flatMap(code => tester.assertions.get(code)?.getFinalResults() ?? []);
}

function toResults(results: NativeResult[], withExcerpts: boolean): QualWebResult[] {
  return results
    .filter(({verdict}) => verdict === 'warning' || verdict === 'failed')
    .filter(({elements}) => !mistakesFrameForPage(elements[0]?.htmlCode))
    .map(result => ({
      ...result,
      elements: result.elements.map(({htmlCode: element, ...item}) => ({
        ...item,
        htmlCode: withExcerpts ? clip(element.outerHTML, 2000) : '',
        element: locate(element),
      })),
    }));
}

export default {
  scan: ({codes, withExcerpts}) =>
    under([keepStampsAside()], () => {
      engine.qwPage = new engine.QWPage(document, true);
      engine.disabledWidgets = engine.AccessibilityUtils.getDisabledWidgets();
      const failures = {};
      const assertions = runners.flatMap(([module, Runner]) =>
        runModule(new Runner({}, 'en'), codes, failures)
          .map(rule => ({...rule, module, results: toResults(rule.results, withExcerpts)}))
          .filter(({results}) => results.length > 0),
      );
      return {assertions, failures};
    }),
} satisfies QualWebApi;

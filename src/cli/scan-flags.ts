import type {ArgumentsCamelCase, InferredOptionTypes} from 'yargs';
import {formatFlag, listFlag, refuse, textFlag, valueFlag, wholeNumberFlag} from './flags.js';

/** The job properties that `scan` offers. The job's own validator checks most values. */
export const scanFlags = {
  id: textFlag('id', 'Names the reports [default: from the URL]'),
  crawl: {type: 'boolean', describe: 'Follow links, and test the whole site'},
  sitemap: textFlag('sitemap', 'Test the pages that this sitemap lists'),
  'one-job': {type: 'boolean', describe: 'Test all the URLs as one job, with one report'},
  'max-pages': wholeNumberFlag('max-pages', 1, 'Pages to test at most'),
  'max-depth': wholeNumberFlag('max-depth', 0, 'Links to follow from a starting page at most'),
  include: listFlag('Globs: test only the pages that match one, such as "/docs/*"'),
  exclude: listFlag('Globs: leave out the pages that match one'),
  follow: listFlag('Globs: follow the links that match one, even if they seem to act'),
  engines: listFlag('Engine ids, or "all" [default: axe,ibm,htmlcs,dropkerb]'),
  a11y: textFlag('a11y', 'What findings do: off, warn or fail [default: fail]'),
  level: textFlag('level', 'The highest WCAG level that counts: A, AA or AAA [default: AA]'),
  'max-serious': wholeNumberFlag('max-serious', 0, 'Serious findings allowed [default: 0]'),
  'max-total': wholeNumberFlag(
    'max-total',
    0,
    'Findings allowed [default: 0 without --max-serious]',
  ),
  vitals: textFlag('vitals', 'The check of LCP and CLS: off, warn or fail [default: off]'),
  device: textFlag('device', 'A Playwright device, such as "iPhone 15"'),
  viewport: valueFlag('Width and height, such as 1280x720', readViewport),
  browser: textFlag('browser', 'chromium, firefox or webkit [default: chromium]'),
  ...formatFlag,
  scroll: {type: 'boolean', describe: 'Scroll through the page first, to load lazy content'},
  strict: {type: 'boolean', describe: 'Refuse a redirect to another URL'},
  'any-page': {type: 'boolean', describe: 'Test the page as it is, even an error page'},
  'wait-until': textFlag('wait-until', 'networkidle, load or domcontentloaded'),
  timeout: wholeNumberFlag('timeout', 1, 'Milliseconds for a visit [default: 10000]'),
  standard: textFlag('standard', "only, or also or no for the engines' native results"),
  isolation: textFlag('isolation', 'auto, page, browser or process [default: auto]'),
} as const;

export type ScanFlags = ArgumentsCamelCase<InferredOptionTypes<typeof scanFlags>>;

function readViewport(text: string): {width: number; height: number} {
  const [, width, height] = /^(\d+)\s*[x×,]\s*(\d+)$/i.exec(text) ?? [];
  if (!width) refuse('viewport', text, 'a width and a height, such as 1280x720');
  return {width: Number(width), height: Number(height)};
}

import {withoutQuery} from '../browser/session/page-errors.js';
import {unique} from '../model/collections.js';
import type {BrowserId} from '../model/job/fields.js';
import {clipLegibly, counted} from '../model/wording.js';
import type {MissingContent} from './loading.page.js';

/** Warnings of what the documents of a page do not show in its image. */
export function describeMissingContent(documents: MissingContent[], browser: BrowserId): string[] {
  const images = documents.flatMap(({images}) => images);
  const fonts = unique(documents.flatMap(({fonts}) => fonts));
  const total = (key: 'placeholders' | 'distantFrames'): number =>
    documents.reduce((sum, missing) => sum + missing[key], 0);
  const example = clipLegibly(withoutQuery(images[0] ?? ''), 200);
  return [
    images.length > 0 && `${counted(images.length, 'image')} did not load in time (${example}).`,
    fonts.length > 0 &&
      `${counted(fonts.length, 'font')} did not load (${clipLegibly(fonts.join(', '), 200)}).`,
    total('placeholders') > 0 &&
      `The page lacks ${counted(total('placeholders'), 'image')} that a script loads on scrolling. ` +
        'Set "scroll" to true in the job.',
    browser === 'chromium' &&
      total('distantFrames') > 0 &&
      `Chromium leaves blank ${counted(total('distantFrames'), 'frame')} of another origin ` +
        'that is out of view. A visual act with such a frame as its "selector" shows it.',
  ].filter(warning => typeof warning === 'string');
}

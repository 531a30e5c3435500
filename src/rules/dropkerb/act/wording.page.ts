// Only a person can tell whether words describe a thing. A script can tell those that describe nothing.
import {headings} from '../../../dom/elements.page.js';
import {labelsOf} from '../../../dom/label-index.page.js';
import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import type {Reading} from '../../reading.page.js';
import type {PageRule} from '../../rule.page.js';
import {actRule, doubt, everywhere} from './act-rule.page.js';
import {wholePage} from './document.page.js';
import {linksOf} from './links.page.js';

const templateTitle =
  /^(untitled( document| page)?|(new )?document|new page( \d+)?|insert title here|(create )?(react|vite|next) app|vite \+ \w+( \+ ts)?|undefined|\[object object\])$/i;
const templateAlternative =
  /^(\S+\.(avif|bmp|gif|jpe?g|png|svg|webp)|(img|dsc[nf]?|pxl)[ _-]?\d{3,}|alt( text)?|spacer|undefined|\[object object\])$/i;

/** One question for a whole page, so that a report is not flooded with them. */
function review(
  id: string,
  criterion: string,
  question: string,
  subjects: (page: Reading) => unknown[],
): PageRule {
  return actRule({
    id: `${id}-review`,
    summary: question,
    wcag: [criterion],
    slow: true,
    candidates: () => [document.documentElement],
    judge: (_, page) => subjects(page).length > 0 && doubt(question),
  });
}

function named(selector: string): (page: Reading) => Element[] {
  return page =>
    everywhere(page, selector).filter(element => isIncluded(element) && nameOf(element));
}

export const wordingRules = [
  actRule({
    id: 'title-placeholder',
    summary: "The page's title is the one that its template came with.",
    wcag: ['2.4.2'],
    candidates: wholePage,
    judge: () => templateTitle.test(document.title),
  }),
  actRule({
    id: 'image-placeholder',
    summary: "The image's text alternative is a file name or a placeholder.",
    wcag: ['1.1.1'],
    candidates: 'img[alt]',
    judge: image =>
      templateAlternative.test(image.getAttribute('alt')?.trim() ?? '') &&
      roleOf(image) === 'img' &&
      isIncluded(image) &&
      templateAlternative.test(nameOf(image)),
  }),
  review('title', '2.4.2', 'Does the title describe the page?', () =>
    wholePage().filter(() => document.title),
  ),
  review(
    'image',
    '1.1.1',
    'Does the name of each image describe it?',
    named('img, svg, canvas, [role=img]'),
  ),
  review(
    'heading',
    '2.4.6',
    'Does each heading describe what follows it?',
    named(`${headings}, [role=heading]`),
  ),
  review('label', '2.4.6', "Does each label describe its field's purpose?", page =>
    named('input, select, textarea')(page).filter(
      field => labelsOf(field).length > 0 || field.hasAttribute('aria-labelledby'),
    ),
  ),
  review('link', '2.4.4', "Does each link's name, with its context, say where it leads?", linksOf),
  review('link-alone', '2.4.9', "Does each link's name, by itself, say where it leads?", linksOf),
];

import {headings as headingTags} from '../../dom/elements.page.js';
import {flatChildrenOf} from '../../dom/flat-tree.page.js';
import {isDisplayed} from '../../dom/visibility.page.js';
import {type Outline, surroundingRoles, weightOf, weights} from '../../model/outline.js';
import {clip, collapseWhitespace} from '../../model/text.js';
import {firstDisplayed, hasPaint, namesOf} from './appearance.page.js';
import {isBlank} from './blank.page.js';
import {isRefreshComing} from './held-refresh.page.js';
import {errorScreen, hasChallenge} from './known-screens.page.js';
import {noticeKindOf} from './notices.page.js';
import {PlaceholderCollector} from './placeholders.page.js';

const surroundings = [
  'nav, aside, search, :is(header, footer):not(main *, article *, section *)',
  ...[...surroundingRoles, 'menubar'].map(role => `[role=${role}]`),
].join();
/** For pages without landmarks. Class names are English in most of the world. */
const surroundingName =
  /(^|[\s_-])(nav|navbar|menu|sidebar|footer|masthead|topbar|breadcrumbs?|cookies?|consent)(\s|$)/;
const fields = 'input:not([type=submit], [type=button], [type=search]), select, textarea';
const meters =
  'progress[value], meter, [role=progressbar]:is([aria-valuenow], [aria-valuetext]), [role=meter]';
const embedded = 'iframe, frame, video, audio, canvas, object, embed';
const scripts =
  'script:not([type*=json i], [type*=template i], [type=speculationrules]), [onload], [onerror]';
const worth = {field: 15, link: 8, image: 60, embedded: weights.small};
/** A shell or an error page has a few links too. */
const freeLinks = 5;
/** Containers that are empty in a finished page. */
const spareName =
  /clear|spacer|divider|modal|dialog|portal|toast|overlay|tooltip|backdrop|announcer/;
const iconSize = 64;
const longestLabel = 30;
const mostElements = 3000;

type TextKind = 'text' | 'heading' | 'label';

export function outline(): Outline {
  const reader = readContent();
  const {weight, headings} = reader.found;
  if (weight >= weights.scant) reader.placeholders.addCover();
  return {
    ...reader.found,
    title: document.title,
    placeholders: reader.placeholders.list(),
    hasCode: document.querySelector('pre, code') !== null,
    mayChange: document.querySelector(scripts) !== null || isRefreshComing(),
    blank: headings.length === 0 && weight < weights.small && isBlank(),
    errorScreen: errorScreen(),
    hasChallenge: hasChallenge(),
  };
}

/** Reads a dialog that is loading, or else the main landmark, or else the whole page. */
function readContent(): OutlineReader {
  const dialog = firstDisplayed('dialog:modal, [aria-modal=true]');
  const ofDialog = dialog && new OutlineReader(dialog);
  if (ofDialog?.placeholders.areAny && ofDialog.found.weight < weights.scant) return ofDialog;
  const main = firstDisplayed('main, [role=main]');
  const ofMain = main && new OutlineReader(main);
  if (ofMain && (ofMain.found.weight > 0 || ofMain.placeholders.areAny)) return ofMain;
  return new OutlineReader(document.body ?? document.documentElement);
}

class OutlineReader {
  readonly found = {
    headings: [] as string[],
    leadingHeadings: 0,
    lines: [] as string[],
    weight: 0,
    fields: 0,
    media: 0,
    links: 0,
    vacancies: 0,
    hasEmptyList: false,
    hasMeter: false,
    hasAlert: false,
    hasHiddenText: false,
  };
  readonly placeholders = new PlaceholderCollector();
  #elements = 0;

  constructor(root: Element | null) {
    if (!root) return;
    if (root !== document.body && document.body?.ariaBusy === 'true')
      this.placeholders.note(document.body);
    this.placeholders.note(root);
    this.#readChildren(root, 'text');
  }

  #readChildren(parent: Element, kind: TextKind): void {
    for (const child of flatChildrenOf(parent)) {
      if (this.#elements > mostElements) this.found.weight = weights.plenty;
      if (this.found.weight >= weights.plenty) return;
      if (child instanceof Text) this.#readText(collapseWhitespace(child.data), parent, kind);
      else this.#readElement(child, kind);
    }
  }

  #readText(text: string, parent: Element, kind: TextKind): void {
    if (!text) return;
    const {found} = this;
    const notice = kind === 'label' ? undefined : noticeKindOf(text, parent);
    if (notice) this.placeholders.add(notice, parent);
    if (notice === 'loading notice') return;
    if (parent.matches('[role=alert], [role=alert] *')) found.hasAlert = true;
    // The first few headings name the page, and further ones are its content.
    if (kind === 'heading' && found.headings.length < 4) {
      found.headings.push(clip(text, 200));
      if (found.lines.length === 0) found.leadingHeadings++;
    } else if (kind !== 'label' || text.length > longestLabel) {
      found.lines.push(text.slice(0, weights.plenty));
      if (!notice) found.weight += weightOf(text);
    }
  }

  #readElement(element: Element, kind: TextKind): void {
    const {found} = this;
    this.#elements++;
    if (element.matches('script, style, noscript, template') || isSurrounding(element)) return;
    if (!isDisplayed(element)) {
      found.hasHiddenText ||= Boolean(element.textContent?.trim());
    } else if (element.matches(`${fields}, ${meters}`)) {
      if (element.matches('[name=q], [name=s], [name*=search i], [name=query]')) return;
      found.hasMeter ||= element.matches(meters);
      found.fields++;
      found.weight += worth.field;
    } else if (kind !== 'label' && this.placeholders.note(element)) {
      // The text inside a spinner or skeleton is its label.
    } else if (element.matches(`img, svg:not(:root), ${embedded}`)) {
      this.#readMedia(element);
    } else {
      if (element.matches('a[href]') && ++found.links > freeLinks) found.weight += worth.link;
      if (element.matches('h1') && found.headings.length === 0) this.#forgetLinks();
      if (isVacant(element)) {
        found.vacancies++;
        found.hasEmptyList ||= element.matches('ul, ol, tbody, table');
      }
      this.#readChildren(element, kind === 'text' ? textKindOf(element) : kind);
    }
  }

  /** Those above the page's heading are its menu, however that is marked up. */
  #forgetLinks(): void {
    this.found.weight -= Math.max(this.found.links - freeLinks, 0) * worth.link;
    this.found.links = 0;
  }

  #readMedia(element: Element): void {
    const {width, height} = element.getBoundingClientRect();
    if (Math.max(width, height) <= iconSize || Math.min(width, height) < 8) return;
    this.found.media++;
    this.found.weight += element.matches(embedded) ? worth.embedded : worth.image;
  }
}

function textKindOf(element: Element): TextKind {
  if (element.matches(`${headingTags}, [role=heading]`)) return 'heading';
  return element.matches('a[href], button, label, th, [role=button], [role=tab]')
    ? 'label'
    : 'text';
}

function isSurrounding(element: Element): boolean {
  if (!element.matches(surroundings) && !surroundingName.test(namesOf(element))) return false;
  return !element.matches(':has(h1, main, [role=main])');
}

function isVacant(element: Element): boolean {
  const isContainer =
    element.matches('main, section, ul, ol, table, tbody, div') || element.localName.includes('-');
  if (!isContainer || element.childElementCount > 0) return false;
  const isEmpty = flatChildrenOf(element).every(node => node instanceof Text && !node.data.trim());
  if (!isEmpty || element.matches('[aria-live], [role=status], [role=alert]')) return false;
  return !spareName.test(namesOf(element)) && !hasPaint(element);
}

import {shortHash} from '../system/names.js';
import {classesOf, type TreeElement} from './element-tree.js';
import {isHandWritten, isLastingClass, lastingText, lastingUrl} from './stable-names.js';

const wrappers = new Set(['div', 'span']);
const prose = new Set(
  `b caption cite code dd dt em figcaption h1 h2 h3 h4 h5 h6 kbd label legend option p pre small
  strong summary td th time`.split(/\s+/),
);
/** These may as well be empty or hold other content, so their text is used with care. */
const mixed = new Set(['a', 'button', 'div', 'i', 'li', 'span']);

/**
 * Fingerprints the cited elements. A fingerprint is what an element looks like, the kind of place
 * that it is in, and its number among the elements of which both are the same. Nothing else depends
 * on position, so one more look-alike adds one fingerprint to the set and takes none away.
 */
export function fingerprintsOf(
  elements: TreeElement[],
  cited: TreeElement[],
): Map<TreeElement, string> {
  const citedTags = new Set(cited.map(element => element.tag));
  const wanted = new Set(cited);
  const places = placesOf(elements);
  const seen = new Map<string, number>();
  const fingerprints = new Map<TreeElement, string>();
  for (const element of elements) {
    if (!citedTags.has(element.tag)) continue;
    const look = JSON.stringify([places.get(element.parent), element.tag, featuresOf(element)]);
    const number = (seen.get(look) ?? 0) + 1;
    seen.set(look, number);
    if (wanted.has(element)) fingerprints.set(element, shortHash(`${look}${number}`, 16));
  }
  return fingerprints;
}

/** For each parent, a digest of itself and its ancestors, leaving out mere wrappers. */
function placesOf(elements: TreeElement[]): Map<TreeElement | undefined, string> {
  const places = new Map<TreeElement | undefined, string>();
  const digests = new Map<string, string>();
  for (const element of elements) {
    if (element.childCount === 0) continue;
    const outer = places.get(element.parent) ?? '';
    const name = lastingId(element) || lastingUrl(element.attributes.get('src') ?? '').slice(0, -1);
    const place = `${outer}/${element.tag}#${name}`;
    const digest = digests.get(place) ?? shortHash(place, 16);
    digests.set(place, digest);
    places.set(element, name === '' && wrappers.has(element.tag) ? outer : digest);
  }
  return places;
}

/** The strongest kind of feature that the element has; weaker kinds change more often. */
function featuresOf(element: TreeElement): string[] {
  const id = lastingId(element);
  if (id !== '') return [id];
  const attribute = (name: string): string => element.attributes.get(name) ?? '';
  const marks = [
    ...['href', 'src'].map(name => attribute(name) && lastingUrl(attribute(name))),
    ...['name', 'for', 'data-testid'].map(attribute).filter(isHandWritten),
    ...['alt', 'aria-label', 'placeholder'].map(attribute).map(lastingText),
    lastingText(ownText(element)),
  ].filter(mark => mark !== '');
  return [
    attribute('role'),
    // A "show password" button changes the type.
    attribute('type').replace('password', 'text'),
    ['alt', 'aria-labelledby'].filter(name => element.attributes.has(name)).join(),
    ...(marks.length > 0 ? marks : [kindOf(element)]),
  ];
}

function lastingId({entry}: TreeElement): string {
  return isHandWritten(entry.id) ? entry.id : '';
}

/** Scripts hang all manner of classes on `html` and `body`, which need none to be told apart. */
function kindOf(element: TreeElement): string {
  if (element.tag === 'html' || element.tag === 'body') return '';
  return classesOf(element).find(isLastingClass) ?? '';
}

/**
 * The catalog gives an empty element its parent's text, and a container the text of its first and
 * last children. Both would change when a sibling or a child is inserted.
 */
function ownText({entry: {text}, tag, parent, childCount}: TreeElement): string {
  if (text.includes('\n')) return '';
  if (prose.has(tag)) return text;
  if (!mixed.has(tag) || (tag === 'div' && childCount > 0)) return '';
  return parent && parent.childCount > 1 && parent.entry.text === text ? '' : text;
}

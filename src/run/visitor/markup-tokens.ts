// Picks the tokens out of a page's markup, so that they are known wherever an engine quotes them.
import {attributesOf} from '../../analysis/element-tree.js';
import {groupBy} from '../../model/collections.js';
import {hasTokenShape, isToken, namingOf} from '../../model/credentials.js';
import {looksRandom} from '../../model/links/tokens.js';
import {decoded, type Parameter} from '../../model/links/url-parts.js';
import {tokenSpans} from '../../system/redaction/token-syntax.js';

export interface MarkupTokens {
  tokens: string[];
  /** What the page's address, its links' paths and its elements' ids show to be names of things. */
  ids: Set<string>;
}

const startTag = /<([a-z][\w:-]*)(?: [^\s=>]+="[^"]*")+>/gi;
const addressAttribute = /^(href|src|action|formaction|poster|data-.*(url|href|src)|hx-\w+)$/;
const shortestToken = 8;
/** A longer value without a token's name is a form's state or an image. */
const longestUnnamed = 2000;

/** Without a session, shape alone counts only in hidden fields: the rest of such a page is public. */
export function tokensInMarkup(markup: string, address: string, hasSession: boolean): MarkupTokens {
  const own = new Set(rawSegmentsOf(address));
  const ids = new Set([...own, ...rawParametersOf(address).map(([, value]) => value)]);
  const fields: Parameter[] = [];
  const others: Parameter[] = [];
  const urls = new Set<string>();
  for (const [tag, tagName = ''] of markup.matchAll(startTag)) {
    if (!hasSession && !/^(a|form|input|meta)$/.test(tagName) && !tag.includes(' data-')) continue;
    const attributes = attributesOf(tag);
    const [name = ''] = ['name', 'property', 'id'].flatMap(one => attributes.get(one) ?? []);
    const value = attributes.get(tagName === 'meta' ? 'content' : 'value');
    if (value) (attributes.get('type') === 'hidden' ? fields : others).push([name, value]);
    ids.add(attributes.get('id') ?? '');
    for (const segment of rawSegmentsOf(attributes.get('href') ?? attributes.get('action') ?? ''))
      ids.add(segment);
    for (const [attribute, text] of attributes) {
      if (addressAttribute.test(attribute)) urls.add(text.replaceAll('&amp;', '&'));
      else if (attribute.startsWith('data-')) others.push([attribute.slice(5), text]);
    }
  }
  for (const value of choicesIn([...urls])) ids.add(value);
  others.push(...[...urls].flatMap(rawParametersOf));

  const named = [
    ...tokenSpans(markup).map(span => markup.slice(...span)),
    ...fields.filter(field => isToken(...field)).map(([, value]) => value),
    // A design system's `data-token` and a code sample's are words.
    ...others
      .filter(([name, value]) => isToken(name, value))
      .filter(
        ([name, value]) =>
          /csrf|xsrf/i.test(name) || /\d.*\d.*\d.*\d/.test(value) || looksRandom(value),
      )
      .map(([, value]) => value),
  ];
  const shaped = [...fields, ...(hasSession ? others : [])]
    .filter(
      ([name, value]) =>
        value.length <= longestUnnamed && hasTokenShape(value) && namingOf(name) === 'unknown',
    )
    .map(([, value]) => value)
    // Base64 of JSON is a cursor or a filter.
    .filter(value => !ids.has(value) && !value.startsWith('eyJ'));
  const tokens = [...named, ...shaped].filter(
    value => value.length >= shortestToken && !own.has(value),
  );
  return {tokens, ids};
}

/** The values by which alone several links to one place differ. They pick its pages. */
function choicesIn(urls: string[]): string[] {
  const candidates = urls.flatMap(url =>
    rawParametersOf(url)
      .filter(([, value]) => hasTokenShape(value))
      .map(([name, value]) => ({
        value,
        rest: url.replace(new RegExp(`(?<=[?&])${name}=[^&#]*`), name),
      })),
  );
  const groups = [...groupBy(candidates, ({rest}) => rest).values()];
  return groups.filter(group => group.length > 1).flatMap(group => group.map(({value}) => value));
}

// Not `partsOf`: markup's URLs may be relative or broken, and their session ids are what is sought.
function rawSegmentsOf(url: string): string[] {
  return url
    .replace(/[?;][^#]*/g, '')
    .split(/[/#]/)
    .filter(segment => segment.length >= shortestToken && !segment.includes('='))
    .map(decoded);
}

function rawParametersOf(url: string): Parameter[] {
  return [...url.matchAll(/[?&#;]([\w-]+)=([^&#;]*)/g)].map(([, name = '', value = '']) => [
    name,
    decoded(value),
  ]);
}

import {type Outline, weightOf, weights} from '../../../model/outline.js';
import {clip, collapseWhitespace} from '../../../model/text.js';
import {
  apology,
  crashOutput,
  defaultPage,
  errorPhrase,
  errorWord,
  laterPhrase,
  maintenanceWord,
} from './phrases.js';

const statusCode = /(?<![\w#$€£.,/-])(40[0134]|410|429|50[0234]|52[0-6])(?![\w%$€£+]|[.,/-]\d)/;
const separator = /\s+[|·•»–—-]\s+|\s*[|:：]\s*/;
/** Two short sentences. */
const bare = 160;

/** What a page is, and why that is thought, if it shows by itself that it is not the site's content. */
export function errorSignOf(outline: Outline, url: string): string | undefined {
  const {errorScreen, weight, fields, lines} = outline;
  if (errorScreen) return `shows the error screen of ${errorScreen}`;
  const titles = titlesOf(outline);
  if (isDefaultPage(outline)) return `is a server's default page (${quoted(titles[0])})`;
  if (isCrashOutput(outline)) return `shows a program's error (${quoted(lines.join(' '))})`;
  // A placeholder may ask for an email address.
  if (weight >= weights.full || fields > 1 || outline.media > 2) return undefined;

  const title = titles.find(one => isErrorTitle(one, outline, url));
  if (title) return `is an error, maintenance or placeholder page (${quoted(title)})`;
  if (weight >= weights.small || fields > 0) return undefined;
  const text = [...titles, ...lines].join(' ');
  const line = weightOf(lines.join(' ')) < bare && lines.slice(0, 2).find(isErrorLine);
  const isMaintenance =
    maintenanceWord.test(text) && (laterPhrase.test(text) || apology.test(text));
  if (line || isMaintenance || (errorWord.test(text) && laterPhrase.test(text)))
    return `has little but an error or maintenance notice (${quoted(line || lines[0] || titles[0])})`;
  return undefined;
}

/** Whether anything in a page's words points to an error, however weakly. */
export function hintsAtError(outline: Outline): boolean {
  const titles = titlesOf(outline);
  if (outline.weight >= weights.full) {
    const isPlain = (part: string): boolean => isCodeAlone(part) || isMostly(errorPhrase, part);
    return titles.some(title => title.split(separator).some(isPlain));
  }
  const text = [...titles, ...outline.lines].join(' ');
  return statusCode.test(titles.join(' ')) || soundsLikeTrouble(text);
}

export function soundsLikeTrouble(text: string): boolean {
  const signs = [errorWord, errorPhrase, maintenanceWord, apology, laterPhrase];
  return signs.some(words => words.test(text));
}

function titlesOf({title, headings, leadingHeadings, lines}: Outline): string[] {
  // The large figures of an error page are often no heading.
  const figures =
    lines.length < 6 ? lines.slice(0, 1).filter(line => /^(40[34]|50[23])$/.test(line)) : [];
  return [title, ...headings.slice(0, Math.max(leadingHeadings, 1)), ...figures]
    .map(collapseWhitespace)
    .filter(Boolean);
}

function isDefaultPage({title, headings: [heading = ''], weight}: Outline): boolean {
  if (title === 'Index of /' || defaultPage.test(title)) return true;
  // Apache's has no title.
  return (
    weight < weights.small && (defaultPage.test(heading) || (!title && heading === 'It works!'))
  );
}

/** A stack trace or the like, with no prose that explains it. */
function isCrashOutput({lines, fields, links}: Outline): boolean {
  if (fields > 0 || links > 2 || !crashOutput.test(lines.join(' '))) return false;
  const prose = lines.filter(line => !/\w:\d|\/\w|^:|Error\b|Exception\b/.test(line));
  return weightOf(prose.join(' ')) < weights.scant;
}

function isErrorTitle(title: string, outline: Outline, url: string): boolean {
  const text = outline.lines.join(' ');
  if (/[?？]/.test(title) || !isNoArticle(text, outline)) return false;
  return title.split(separator).some(part => {
    if (isExplained(part, outline, url)) return false;
    if (isMostly(errorPhrase, part)) return true;
    const code = statusCode.exec(part)?.[0];
    const words = part.replace(code ?? '', '').trim();
    const isBare = weightOf(text) < bare && outline.fields === 0;
    if (!code) return isBare && part === title && isErrorWordAlone(words);
    if (words.split(' ').length <= 3 && (errorWord.test(words) || /^(http|status)\b/i.test(words)))
      return true;

    // Room 404 has the number in its address, or a price.
    const {pathname, search} = new URL(url);
    const isSubject = (pathname + search).includes(code);
    const hasFigures = /\d/.test(text.replaceAll(code, ''));
    if (isCodeAlone(part)) return !(isSubject && hasFigures);
    // A product with a picture may be named for any but the best-known codes.
    const isPlain = outline.media <= (/404|503/.test(code) ? 1 : 0) && outline.links <= 1;
    const isAtEdge = part.startsWith(code) || part.endsWith(code);
    return isBare && isPlain && isAtEdge && !isSubject && !hasFigures;
  });
}

/** Whether a text is too short to explain an error, or speaks to a visitor who has met one. */
function isNoArticle(text: string, {hasCode}: Outline): boolean {
  if (weightOf(text) < bare) return true;
  if (apology.test(text) || laterPhrase.test(text)) return true;
  return !hasCode && weightOf(text) < weights.small && soundsLikeTrouble(text);
}

/** Whether a page is a short entry about its title: it begins by defining it, or has its address and sections. */
function isExplained(
  title: string,
  {headings, leadingHeadings, lines}: Outline,
  url: string,
): boolean {
  const text = lines.join(' ');
  if (apology.test(text) || laterPhrase.test(text)) return false;
  const [, after = ''] = text.slice(0, title.length + 40).split(`${title} `, 2);
  if (/\p{L}/u.test(title) && /^\p{Ll}+ \p{L}/u.test(after)) return true;
  const letters = (words: string): string => words.toLowerCase().replace(/[^a-z\d]/g, '');
  const isAddress = letters(title).length > 3 && letters(url).endsWith(letters(title));
  return isAddress && headings.length > leadingHeadings;
}

function isErrorLine(line: string): boolean {
  const [sentence = ''] = line.replace(/^\S+ ?[,!] /, '').split(/[.!](?: |$)|。/);
  const hasCode = statusCode.test(sentence) && errorWord.test(sentence) && sentence.length < 30;
  return hasCode || isMostly(errorPhrase, sentence);
}

function isCodeAlone(text: string): boolean {
  return statusCode.test(text) && /^\P{L}*$/u.test(text) && text.replace(/\D/g, '').length === 3;
}

function isErrorWordAlone(text: string): boolean {
  return errorWord.test(text) && !/\p{L}/u.test(text.replace(errorWord, ''));
}

/** Whether a phrase is what a text says, with a few words around it at most. */
function isMostly(phrase: RegExp, text: string): boolean {
  const found = phrase.exec(text)?.[0];
  return found !== undefined && text.length - found.length <= 30;
}

function quoted(text = ''): string {
  return `"${clip(text, 80)}"`;
}

import {isLogOut} from '../log-out.js';
import {commandIn, isDoubtfulVerb, isReadingVerb, wordsOf} from './commands.js';
import {looksRandom, namedTokens} from './tokens.js';
import {isId, type Parameter, partsOf, type UrlParts} from './url-parts.js';

type UrlAction = 'logout' | 'token' | 'address';

const commandName =
  /(^|[[_.-])(_?method|action|act|do|op|operation|cmd|command|task|aktion|accion|acao|azione|actie|akcja|akce|islem|aksi)\]?$/i;
/** Their values are a visitor's words, or say how to show a list, or where to go afterwards. */
const viewName =
  /^(q|s|query|search\w*|term|keywords?|tags?|labels?|category|topic|sort\w*|order\w*|tab|filter|type|state|status|start|next|return\w*|redirect\w*|back\w*|from|target)$/i;
const staticFile =
  /\.(png|jpe?g|gif|svg|webp|avif|ico|css|m?js|ts|map|woff2?|ttf|otf|md|txt|pdf|go|rs|java|c|h)$/i;
const scriptEnding = /\.([sx]?html?|php\d?|as[hp]x?|jsp|do|action|cgi|pl|cfm|json)$/i;

/**
 * Why a GET of this URL may change something, to judge by the URL alone. Words in a path count only
 * for a visitor whom the site knows, since a public manual has pages about `DELETE`.
 */
export function urlAction(url: string, hasSession: boolean): UrlAction | undefined {
  if (hasSession && isLogOut(url)) return 'logout';
  const parts = partsOf(url);
  if (namedTokens(parts).length > 0) return 'token';
  const acts = givesOrder(parts) || (hasSession && (actsByPath(parts) || actsByQuery(parts)));
  return acts ? 'address' : undefined;
}

export function isAboutRecord({steps, parameters}: UrlParts): boolean {
  return steps.some(isId) || parameters.some(([, value]) => isId(value));
}

/** As `?action=delete` and `/unsubscribe/5f2b9c…` do, which need no login. */
function givesOrder({steps, parameters}: UrlParts): boolean {
  return (
    parameters.some(([name, value]) => commandName.test(name) && isOrder(name, value)) ||
    steps.some((step, at) => looksRandom(steps[at + 1] ?? '') && isCommand(step))
  );
}

function isOrder(name: string, value: string): boolean {
  // Manuals pick the page about a method with `method`.
  if (name === '_method') return !/^(get|head)$/i.test(value);
  return !/method/i.test(name) && isCommand(value);
}

function actsByPath(parts: UrlParts): boolean {
  const {steps, parameters} = parts;
  if (parameters.length === 0 && staticFile.test(steps.at(-1) ?? '')) return false;
  const names = steps.map(step => step.replace(scriptEnding, ''));
  const lastName = wordsOf(names.findLast(name => !isId(name)) ?? '');
  const isShort = lastName.length <= 2;
  return (
    names.some((name, at) => isCommand(name) || (followsId(parts, at) && mayBeCommand(name))) ||
    (isShort && isDoubtfulVerb(lastName[0]) && isAboutRecord(parts)) ||
    /^(del|rm|close|kill)$/.test(lastName.join(' '))
  );
}

function followsId({steps, parameters}: UrlParts, at: number): boolean {
  // Forums put a title after a topic's id, and it is longer than most commands.
  const isBrief = wordsOf(steps[at] ?? '').length <= 4;
  return (isBrief && isId(steps[at - 1] ?? '')) || parameters.some(([, value]) => isId(value));
}

function actsByQuery(parts: UrlParts): boolean {
  const acts = ([name, value]: Parameter): boolean => {
    if (viewName.test(name)) return false;
    const words = wordsOf(value);
    if (isCommand(name) || isDoubtfulVerb(wordsOf(name).join(''))) return true;
    if (value.split('/').some(isCommand)) return true;
    if (!commandName.test(name))
      return words.length === 1 && isDoubtfulVerb(words[0]) && isAboutRecord(parts);
    // A command that is aimed at something, and is not known to read, may be any language's "delete".
    const isAimed = parts.parameters.length > 1 || isAboutRecord(parts);
    return (
      words.some(isDoubtfulVerb) || (isAimed && words.length > 0 && !words.some(isReadingVerb))
    );
  };
  return parts.parameters.some(acts);
}

function isCommand(part: string): boolean {
  const words = wordsOf(part);
  // A name in camel case is a function's, however long it is.
  if (/^[a-z]+([A-Z][a-z]*)+$/.test(part) && words.some(word => commandIn([word]))) return true;
  return commandIn(words) === 'certain';
}

function mayBeCommand(part: string): boolean {
  return commandIn(wordsOf(part)) !== undefined;
}

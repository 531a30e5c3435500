import {groupBy} from '../collections.js';
import {type Command, commandIn, isDoubtfulVerb, wordsOf} from './commands.js';
import type {Link} from './link.js';
import {isAboutRecord} from './url-action.js';
import {decoded, isId, partsOf} from './url-parts.js';

const drasticLook =
  /^(trash\w*|bin|delete|remove|destroy|destructive|logout|signout)$|^(btn|button|is) danger$|^(sign|log) out$|^power off$/;
const drasticIcon =
  /^(danger|del|times|xmark|x|cross|close|cancel|ban|minus|check|archive|undo|power)$/;
const drasticSymbol = /🗑|^[✕✖✗✘×❌🚫⛔⏻xX]\ufe0f?$/u;
/** Such as `uk-margin-remove` and `aria-invalid:ring-destructive`. */
const utilityClass = /:|margin|padding|underline|border|decoration/;
const leastPeers = 2;

/** Gives a test of whether the text or icon of one of a page's links names an action. */
export function labelJudge(links: Link[]): (link: Link) => boolean {
  const commands = new Map(links.map(link => [link, commandOf(link)]));
  const titled = new Set<Link>();
  for (const peers of groupBy(links, ({href}) => shapeOf(href)).values()) {
    const all = new Set(peers.map(({href}) => href));
    const acting = new Set(peers.filter(link => commands.get(link)).map(({href}) => href));
    // Addresses of one shape do one thing. If most have ordinary texts, then these are titles.
    const plainCount = all.size - acting.size;
    if (plainCount >= Math.max(leastPeers, acting.size)) for (const link of peers) titled.add(link);
  }
  return link => {
    const command = commands.get(link);
    if (command !== 'possible') return command === 'certain';
    return !(
      titled.has(link) ||
      link.isHeading ||
      wordsOf(link.looks).includes('title') ||
      hasSlug(link)
    );
  };
}

function commandOf(link: Link): Command | undefined {
  if (looksDrastic(link)) return 'certain';
  const found = link.labels.map(label => {
    // What a command is aimed at may be quoted, and long.
    const words = wordsOf(label.replace(/["“„«「][^"“”»」]*["“”»」]/g, ' '));
    const command = commandIn(words);
    if (command || words.length > 3 || !isDoubtfulVerb(words[0])) return command;
    return isAboutRecord(partsOf(link.href)) ? 'possible' : undefined;
  });
  return found.includes('certain') ? 'certain' : found.find(Boolean);
}

function looksDrastic({labels, looks, isIcon}: Link): boolean {
  const words = wordsOf(
    looks
      .split(' ')
      .filter(name => !utilityClass.test(name))
      .join(' '),
  );
  const pairs = words.map((word, at) => `${word} ${words[at + 1]}`);
  return (
    [...words, ...pairs].some(look => drasticLook.test(look)) ||
    (isIcon && words.some(word => drasticIcon.test(word))) ||
    labels.some(label => drasticSymbol.test(label))
  );
}

/** Whether the address spells out a long text, as that of an article does. */
function hasSlug({href, labels: [text = '']}: Link): boolean {
  const words = wordsOf(text);
  const address = new Set(wordsOf(decoded(href)));
  return words.length > 3 && words.filter(word => address.has(word)).length >= words.length - 1;
}

function shapeOf(url: string): string {
  const {steps, parameters} = partsOf(url);
  const general = (part: string): string => (isId(part) ? '#' : part);
  return `${steps.map(general).join('/')}?${parameters.flat().map(general)}`;
}

// What an engine said of an element, as plain sentences for the people who read a finding.
import {type EngineId, engineName} from '../../model/engines.js';
import type {Instance} from '../../model/report/results.js';
import {collapseWhitespace} from '../../model/text.js';
import {clipLegibly} from '../../model/wording.js';
import {type Dialect, dialects} from './dialects.js';
import {asSentence, isAdvice, isUnfinished, sentencesOf, withoutTags} from './sentences.js';

type Message = Pick<Instance, 'ruleID' | 'what'> & Partial<Pick<Instance, 'outcome'>>;

/** A message can hold any amount of a page, and the patterns must stay quick. */
const maxRead = 4000;
const maxShown = 400;

/**
 * What the engine saw, or else `title`, which is our own words for it. A finding that is a doubt
 * does not pass on an engine's claim of a failure as a fact.
 */
export function messageOf(
  tool: EngineId,
  message: Message,
  {title, isDoubt}: {title: string; isDoubt: boolean},
): string {
  const caution = isDoubt && message.outcome === 'failed' ? 'Not confirmed: ' : '';
  const dialect = dialects[tool];
  // Our own rules are worded for people already.
  if (!dialect) return caution + message.what;
  const {seen, asked} = read(dialect, message);
  const details = dialect.exact && !title.endsWith(asked) ? ` ${asked}` : '';
  return clipLegibly(seen ? caution + seen : asSentence(title) + details, maxShown);
}

/** The title for a rule that the tables lack, for which we have no words of our own. */
export function unlistedTitleOf(tool: EngineId, message: Message): string {
  const {seen, asked} = read(dialects[tool] ?? {}, message);
  const report = `${engineName(tool)} reports its rule ${message.ruleID}`;
  return clipLegibly(seen.replace(/\.$/, '') || (asked ? `${report}: ${asked}` : report), 160);
}

/** Sorts a message into what the engine saw and what it asks for. Either may be empty. */
function read(
  dialect: Dialect,
  {what, outcome = 'failed'}: Message,
): {seen: string; asked: string} {
  const {rewordings = [], lectures, echoes, namesRule} = dialect;
  const text = rewordings.reduce(
    (current, [pattern, words]) => current.replace(pattern, words),
    collapseWhitespace(what).slice(0, maxRead),
  );
  const sentences = sentencesOf(collapseWhitespace(echoes ? text : withoutTags(text)))
    .filter(sentence => echoes || !isUnfinished(sentence))
    .slice(0, lectures ? 1 : undefined)
    .map(asSentence);
  const isSeen = (sentence: string): boolean =>
    !namesRule?.includes(outcome) && !isAdvice(sentence);
  return {
    seen: sentences.filter(isSeen).join(' '),
    asked: sentences.find(sentence => !isSeen(sentence)) ?? '',
  };
}

import {judgeEach} from '../../documents.js';
import type {Violation} from '../../output.page.js';
import type {RuleSteps} from '../../steps.js';
import type {Passage} from '../language-code/check.page.js';
import type * as check from './check.page.js';

type Detector = typeof import('eld/medium').eld;

/** The detector's names for languages that have several. */
const aliases: Partial<Record<string, string>> = {
  nb: 'no',
  nn: 'no',
  id: 'ms',
  bs: 'hr',
  fil: 'tl',
};
/** The detector reads only the start of a text, so a long one is tried in several places. */
const sampleLength = 350;
const mostSamples = 12;
/** Names and loanwords make anything shorter, weaker or closer a matter for a person. */
const certainty = {words: 5, score: 0.7, lead: 0.2};

function samplesOf(text: string): string[] {
  const length = Math.min(Math.ceil(text.length / sampleLength), mostSamples);
  const step = text.length / length;
  return Array.from({length}, (_, at) => text.slice(at * step, at * step + sampleLength));
}

function mismatchOf({element, language, isPage, prose: text}: Passage, eld: Detector): Violation[] {
  const stated = aliases[language] ?? language;
  const isOneWord = text.length < 20 && !text.includes(' ');
  if (isOneWord || !Object.values(eld.info().Languages).includes(stated)) return [];
  const readings = samplesOf(text).map(sample => {
    const result = eld.detect(sample);
    const {[result.language]: score = 0, [stated]: statedScore = 0} = result.getScores();
    const isClear =
      result.isReliable() && score >= certainty.score && score - statedScore >= certainty.lead;
    return {found: result.language, isClear};
  });
  const others = readings.filter(({found}) => found && found !== stated);
  if (others.length * 2 <= readings.length) return [];
  const isCertain =
    text.split(' ', certainty.words).length === certainty.words &&
    others.length === readings.length &&
    others.filter(({isClear}) => isClear).length * 2 > readings.length;
  return [
    {
      element,
      what: `The lang attribute says "${language}", and the text reads as "${others[0]?.found}".`,
      ...(isPage && {reasonID: 'page'}),
      ...(!isCertain && {uncertainty: 'judgement-required'}),
    },
  ];
}

export default {
  async read(context) {
    // Its tables take a while to load, and most jobs never need them.
    const {eld} = await import('eld/medium');
    return judgeEach(context, async check => ({
      violations: (await check.passages()).flatMap(passage => mismatchOf(passage, eld)),
    }));
  },
} satisfies RuleSteps<typeof check>;

// Which option of a list an act means.
import type {ElementDetails} from '../browser/finder/questions.page.js';

type Option = ElementDetails['options'][number];

export type OptionMatch = (option: Option, what: string) => boolean;

const hasValue: OptionMatch = ({value}, what) => value === what;
const hasText: OptionMatch = ({text, label}, what) => text === what || label === what;
const hasWords: OptionMatch = ({text}, what) => ` ${text} `.includes(` ${what} `);
const hasPart: OptionMatch = ({text}, what) => text.includes(what);

export const exactly = [hasValue, hasText];
export const byValueFirst = [...exactly, hasWords, hasPart];
/** "1" means the option "1 item" before one with that value, but "male" never means "Female" first. */
export const byTextFirst = [hasText, hasWords, hasValue, hasPart];

/** The position of the first option that matches in the earliest way, or -1. */
export function findOption(options: Option[], what: string, ways: OptionMatch[]): number {
  const positions = ways.map(matches => options.findIndex(option => matches(option, what)));
  return positions.find(position => position >= 0) ?? -1;
}

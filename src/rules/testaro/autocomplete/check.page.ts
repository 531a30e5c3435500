import {tokensOf} from '../../../dom/elements.page.js';
import {nameWithoutPlaceholder} from '../../../dom/names.page.js';
import {bodyCheck} from '../shared/body-check.page.js';

/** In the order in which they are tried. */
const tokens = {email: 'email', name: 'name', given: 'given-name', family: 'family-name'};
type Kind = keyof typeof tokens;

const english: Record<Kind, string[]> = {
  email: ['email'],
  name: ['your name', 'full name', 'first and last name'],
  given: ['first name', 'forename', 'given name'],
  family: ['last name', 'surname', 'family name'],
};

export default bodyCheck<HTMLInputElement, [phrases?: typeof english | null]>({
  candidates: 'input:is([type=text], [type=email], :not([type]))',
  judge(input, _page, [phrases]) {
    const kind = input.type === 'email' ? 'email' : kindNamed(input, phrases ?? english);
    if (!kind) return false;
    const has = tokensOf(input, 'autocomplete').some(token => token.toLowerCase() === tokens[kind]);
    return !has && `The field lacks the autocomplete token ${tokens[kind]}.`;
  },
});

function kindNamed(input: Element, phrases: typeof english): Kind | undefined {
  const name = nameWithoutPlaceholder(input).toLowerCase();
  return (Object.keys(tokens) as Kind[]).find(kind =>
    phrases[kind].some(phrase => name.includes(phrase)),
  );
}

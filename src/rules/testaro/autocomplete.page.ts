import {tokensOf} from '../../dom/elements.page.js';
import {nameWithoutPlaceholder} from '../../dom/names.page.js';
import {elementRule} from '../rule.page.js';

/** In the order in which they are tried. */
const tokens = {email: 'email', name: 'name', given: 'given-name', family: 'family-name'};
type Kind = keyof typeof tokens;

const english: Record<Kind, string[]> = {
  email: ['email'],
  name: ['your name', 'full name', 'first and last name'],
  given: ['first name', 'forename', 'given name'],
  family: ['last name', 'surname', 'family name'],
};

export const autocomplete = elementRule<HTMLInputElement, [phrases?: typeof english | null]>({
  id: 'autocomplete',
  summary: 'A field for a name or an email address lacks its autocomplete token.',
  severities: [2],
  wcag: ['1.3.5'],
  local: true,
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

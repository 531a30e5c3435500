import {ErrorCodes, Tokenizer, TokenizerMode} from 'parse5';
import {Fault} from '../../../model/errors.js';
import type {RuleSteps} from '../../steps.js';

interface Repeat {
  tagName: string;
  id: string;
  duplicatedAttribute: string;
}

const {SCRIPT_DATA, RAWTEXT, RCDATA} = TokenizerMode;
/** The elements whose content is not markup. */
const textModes = new Map<string, Tokenizer['state']>([
  ['script', SCRIPT_DATA],
  ['textarea', RCDATA],
  ['title', RCDATA],
  ...['style', 'xmp', 'iframe', 'noembed', 'noframes'].map(tag => [tag, RAWTEXT] as const),
]);
const longestName = 200;

export default {
  async read({page: {tab}, withItems, signal}) {
    const response = tab.session.documentResponse(tab.page);
    if (!response) throw new Fault('prevented', 'No server sent this page, so it has no source.');
    const items = repeatsIn(await tab.call('source', () => response.text(), signal));
    return {
      violations: items.map(({tagName, id, duplicatedAttribute}) => ({
        element: {pathID: '/html/body'},
        what: `The tag ${tagName}${id && `#${id}`} repeats the attribute ${duplicatedAttribute}.`,
      })),
      data: {total: items.length, ...(withItems && {items})},
    };
  },
} satisfies RuleSteps;

/** Only the tokenizer is used: a tree would lack the tags that the parser drops. */
function repeatsIn(source: string): Repeat[] {
  const repeats: Repeat[] = [];
  let repeated: string | undefined;
  const skip = (): void => {};
  const tokenizer: Tokenizer = new Tokenizer(
    {sourceCodeLocationInfo: true},
    {
      onParseError({code, startOffset}) {
        if (code === ErrorCodes.duplicateAttribute) repeated ??= nameBefore(source, startOffset);
      },
      onStartTag({tagName, attrs, selfClosing}) {
        const id = attrs.find(({name}) => name === 'id')?.value ?? '';
        if (repeated) repeats.push({tagName, id, duplicatedAttribute: repeated});
        repeated = undefined;
        const mode = textModes.get(tagName);
        if (mode !== undefined && !selfClosing) tokenizer.state = mode;
      },
      onEndTag() {
        repeated = undefined;
      },
      onComment: skip,
      onDoctype: skip,
      onEof: skip,
      onCharacter: skip,
      onNullCharacter: skip,
      onWhitespaceCharacter: skip,
    },
  );
  tokenizer.write(source, true);
  return repeats;
}

function nameBefore(source: string, offset: number): string {
  const words = source.slice(Math.max(offset - longestName, 0), offset).split(/[\s"'/]/);
  return (words.at(-1) ?? '').toLowerCase();
}

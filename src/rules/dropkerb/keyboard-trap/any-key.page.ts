import {focusedElement} from '../../../dom/elements.page.js';
import {imitateKey, printableKeys} from '../shared/keys.page.js';

const tab = {key: 'Tab', code: 'Tab', keyCode: 9};
const namedKeys = Object.entries({
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ...Object.fromEntries(Array.from({length: 12}, (_, at) => [`F${at + 1}`, 112 + at])),
}).flatMap(([key, keyCode]) =>
  [false, true].map(shiftKey => ({key, code: key, keyCode, shiftKey})),
);
const chords = [
  {},
  {ctrlKey: true},
  {altKey: true},
  {metaKey: true},
  {ctrlKey: true, altKey: true},
];

/** Imitates every key, until one moves the focus out of `trap` or makes scripts let go of Tab. */
export function someKeyOpens(trap: Element[]): boolean {
  const press = (key: KeyboardEventInit): boolean => imitateKey(key, focusedElement());
  const swallowsTab = !press(tab);
  const keys = [...namedKeys, {key: ' ', code: 'Space', keyCode: 32}, ...printableKeys()];
  return chords.some(chord =>
    keys.some(key => {
      const before = focusedElement();
      press({...key, ...chord});
      const after = focusedElement();
      if (after !== before) return !after || !trap.includes(after);
      return swallowsTab && trap.length === 1 && press(tab);
    }),
  );
}

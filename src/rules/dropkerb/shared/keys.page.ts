/** The signs of a US keyboard, without and with Shift, and the names and numbers of their keys. */
const signs: [string, string, number][] = [
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

export function printableKeys(): KeyboardEventInit[] {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map(
    (letter, index) => [letter.toLowerCase() + letter, `Key${letter}`, 65 + index] as const,
  );
  const digits = [...')!@#$%^&*('].map(
    (sign, digit) => [digit + sign, `Digit${digit}`, 48 + digit] as const,
  );
  return [...letters, ...digits, ...signs].flatMap(([pair, code, keyCode]) =>
    [...pair].map((key, shifted) => ({key, code, keyCode, shiftKey: shifted === 1})),
  );
}

/** Imitates a key, and says whether scripts let the browser act on it. */
export function imitateKey(init: KeyboardEventInit, target: Element = document.body): boolean {
  const send = (name: string, more: KeyboardEventInit = {}): boolean =>
    target.dispatchEvent(
      new KeyboardEvent(name, {bubbles: true, cancelable: true, composed: true, ...init, ...more}),
    );
  const charCode = init.key?.length === 1 ? init.key.charCodeAt(0) : 0;
  const isAllowed = send('keydown');
  if (isAllowed && charCode) send('keypress', {charCode, keyCode: charCode});
  send('keyup');
  return isAllowed;
}

const generatorPrefix = /^(css|sc|jsx|jss|svelte|astro|emotion|radix|headlessui|mui|ng|data-v)-/i;
const statePrefix = /^(is|has|was|no|js)[-_]|--|^js$/;
const stateWords = new Set(
  `active animated animating busy checked closed collapse collapsed collapsing complete completed
  current dirty disabled done dragging editing empty enabled error expanded fade filled focus focused
  hidden hide highlight highlighted hover hovered in inactive invalid lazyloaded loaded loading off
  on open opened pressed pristine ready scrolled selected show showing shown sticky stuck success
  toggled touched valid visible visited`.split(/\s+/),
);
const abbreviations = /^(btn|cfg|css|ctrl|dlg|frm|ftr|hdr|html|lbl|lg|md|pwd|sm|src|svg|txt|xs)$/;

/** Whether an ID or class looks written by a person, and so will be the same after the next build. */
export function isHandWritten(name: string): boolean {
  if (!/^[a-z][a-z_-]{0,63}$/i.test(name) || generatorPrefix.test(name)) return false;
  // CSS modules end a name with five or six characters of a hash: `Card_title__aBcDe`.
  if (/[^_]_[^_].*__.{5,6}$|___/.test(name)) return false;
  return name.split(/[-_]+/).every(isWords);
}

/** A hand-written class that says what an element is, not what state it is in. */
export function isLastingClass(name: string): boolean {
  if (!isHandWritten(name) || statePrefix.test(name)) return false;
  return !name.split(/[-_]+|(?=[A-Z])/).some(word => stateWords.has(word.toLowerCase()));
}

/** Random letters change case every character or two, and are hard to pronounce. */
function isWords(part: string): boolean {
  const words = part.split(/(?<=[a-z])(?=[A-Z])/);
  return words.every(
    word =>
      /^([A-Z]?[a-z]+|[A-Z]+)$/.test(word) &&
      (words.length === 1 || word.length > 2) &&
      isPronounceable(word.toLowerCase()),
  );
}

function isPronounceable(word: string): boolean {
  if (abbreviations.test(word)) return true;
  return /[aeiouy]/.test(word) && !/[^aeiouy]{5}|q[^u]|[jvz][^aeiouybz]|[^aeinouy]x/.test(word);
}

/** What lasts of a URL: no host, no query string, and no content hash or serial number. */
export function lastingUrl(url: string): string {
  if (/^\s*(data|blob|javascript):/i.test(url)) return 'inline';
  const [address = '', fragment = ''] = url.split('#', 2);
  const path = address.replace(/[?;].*/s, '').replace(/^([a-z]+:)?\/\/[^/]*/i, '');
  const anchor = fragment.split('/').filter(isHandWritten).join('/');
  return `${path.replace(/[a-z\d]{6,}/gi, part => (isHash(part) ? '' : part))}#${anchor}`;
}

function isHash(part: string): boolean {
  const numbered = /^([a-z]+)\d{0,3}$/i.exec(part)?.[1];
  return numbered === undefined || /^[a-f]+$/.test(numbered) || !isWords(numbered);
}

/** Counters, prices and dates change while the element stays the same one. */
export function lastingText(text: string): string {
  return text.slice(0, 200).replace(/\d+/g, '0').replace(/s\b/g, '').slice(0, 80);
}

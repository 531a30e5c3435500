import {soundsLikeTrouble} from '../browser/visit/real-page/error-page.js';
import {nothingWord} from '../browser/visit/real-page/phrases.js';
import {getOrInsert} from '../model/collections.js';
import {weightOf, weights} from '../model/outline.js';
import type {Report} from '../model/report/report.js';
import {counted} from '../model/wording.js';
import {shortHash} from '../system/names.js';

interface Group {
  /** Without queries, which sort and filter one list, and without the other names of one path. */
  addresses: Set<string>;
  examples: string[];
  kind: 'trouble' | 'notice' | 'list' | 'content';
}

const surroundings =
  /^( *)- (banner|navigation|contentinfo|complementary|search)\b.*\n(\1 .*\n)*/gm;
const controls = /^ *- '?(textbox|combobox|checkbox|radio|table|grid|tablist)\b/m;
const mostDoubts = 5;

/** Notices many addresses with one content: a site that is down, or that has lost its routes. */
export class SameContentDetector {
  readonly #groups = new Map<string, Group>();
  readonly #addresses = new Set<string>();

  add({
    anyPage,
    checkpoints,
    verdictReasons,
  }: Pick<Report, 'anyPage' | 'checkpoints' | 'verdictReasons'>): void {
    const shown = checkpoints?.at(-1);
    const url = checkpoints?.[0]?.url ?? '';
    const isExplained = verdictReasons.some(
      ({source, effect}) => source === 'page' && effect === 'inconclusive',
    );
    if (anyPage || isExplained || !shown?.ariaSnapshot || !URL.canParse(url)) return;
    const address = canonicalAddressOf(new URL(url));
    this.#addresses.add(address);
    // A flow may take every page to the same one.
    if (shown.url !== url) return;
    const content = `${shown.ariaSnapshot}\n`
      .replace(surroundings, '')
      .replace(/^ *- \/url:.*\n/gm, '');
    // An error page may give a time or a request's id.
    const key = shortHash(
      `${shown.title}\n${content.replace(/\b\d\d:\d\d:\d\d\S*|\b[\da-f-]{16,}/g, '')}`,
      16,
    );
    const group = getOrInsert(this.#groups, key, () => ({
      addresses: new Set<string>(),
      examples: [],
      kind: kindOf(shown.title, content),
    }));
    if (!group.addresses.has(address) && group.examples.length < 2) group.examples.push(url);
    group.addresses.add(address);
  }

  get isMostOfSite(): boolean {
    const count = this.#suspects().reduce((sum, {addresses}) => sum + addresses.size, 0);
    return count > this.#addresses.size / 2;
  }

  #suspects(): Group[] {
    return [...this.#groups.values()].filter(group => isSuspect(group, this.#addresses.size));
  }

  doubts(): string[] {
    return this.#suspects()
      .slice(0, mostDoubts)
      .map(
        ({addresses, examples}) =>
          `${counted(addresses.size, 'address', 'addresses')}, such as ${examples.join(' and ')}, show one and the same page, which may stand in for the real ones. Check the site, or set "anyPage": true if that is as it should be.`,
      );
  }
}

function isSuspect({addresses: {size}, kind}: Group, total: number): boolean {
  if (kind === 'list' || size < 3) return false;
  if (kind === 'trouble') return true;
  return kind === 'notice' ? size > total / 2 : size > 3 && size >= 0.8 * total;
}

function kindOf(title: string, content: string): Group['kind'] {
  const text = content.replace(/^ *- '?\w+|\[.*?\]|["':]/gm, '').replace(/\s+/g, ' ');
  if (weightOf(text) >= weights.full) return 'content';
  if (controls.test(content)) return 'list';
  if (soundsLikeTrouble(`${title} ${text}`)) return 'trouble';
  const hasSentence = /^ *- (paragraph|text|alert|status): .{12}/m.test(content);
  return nothingWord.test(text) || !hasSentence ? 'list' : 'notice';
}

function canonicalAddressOf({host, pathname, hash}: URL): string {
  const route = /^#!?\/./.test(hash) ? hash.replace(/\?.*/, '') : '';
  const path = pathname.toLowerCase().replace(/(\/(index|default|home))?(\.\w{3,4})?\/*$/, '');
  // A site may fall back on one language for the others.
  return host + path.replace(/^\/[a-z]{2}([-_][a-z]{2})?(?=\/|$)/, '') + route;
}

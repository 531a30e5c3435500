// A recorded step lists alternative selectors, in Puppeteer's syntax. Each is a chain, with one
// link for each shadow root on the way to the element.
import type {Selector, Step} from '@puppeteer/replay';
import {isPasswordField} from '../../model/credentials.js';

interface RankedSelector {
  selector: string;
  /** Lower is likelier to survive a change to the page. */
  fragility: number;
}

/** A field's `text/` selector is its value, which a fresh page lacks and which may be a password. */
export function withoutValues(step: Step): Step {
  if (!('selectors' in step)) return step;
  const selectors = step.selectors.filter(each => ![each].flat().at(-1)?.startsWith('text/'));
  return step.type === 'change' || isPasswordField(selectors.flat()) ? {...step, selectors} : step;
}

/** The alternative that is likeliest to keep working, in Playwright's syntax. */
export function bestSelector(alternatives: Selector[]): string | undefined {
  const candidates = alternatives.flatMap(alternative => {
    const links = [alternative].flat().map(translate);
    if (links.length === 0 || !links.every(link => link !== undefined)) return [];
    // XPath does not enter shadow roots.
    if (links.slice(1).some(link => link.selector.startsWith('xpath='))) return [];
    const selector = links.map(link => link.selector).join(' >> ');
    return [{selector, fragility: Math.max(...links.map(link => link.fragility))}];
  });
  return candidates.sort((one, other) => one.fragility - other.fragility)[0]?.selector;
}

/** What a person would call the element, if the recording says. */
export function elementName(alternatives: Selector[]): string | undefined {
  const last = alternatives.map(alternative => [alternative].flat().at(-1) ?? '');
  const aria = last.find(link => link.startsWith('aria/'));
  const text = last.find(link => link.startsWith('text/'));
  return (aria && parseAria(aria.slice(5)).name) || text?.slice(5) || undefined;
}

function translate(link: string): RankedSelector | undefined {
  const [, kind, body = link] = /^(aria|text|xpath|pierce)\/(.*)$/s.exec(link) ?? [];
  if (body.trim() === '') return undefined;
  if (kind === 'aria') return fromAria(body);
  if (kind === 'text') return {selector: `:text(${JSON.stringify(body)})`, fragility: 4};
  if (kind === 'xpath') return {selector: `xpath=${body}`, fragility: 5};
  // Playwright's CSS pierces open shadow roots as it is.
  return {selector: body, fragility: cssFragility(body)};
}

/** Frameworks number their ids and hash their classes anew with each build or render. */
const generated =
  /\d{3,}|\\|[#.](css|sc|jsx|ember|mui|radix|headlessui|react-aria)[-\d]|[_-]\d+\b|__?[a-z]{0,8}\d/i;

function cssFragility(css: string): number {
  if (/^\[data-(test|qa|cy)[\w-]*=[^\]]*\]$/.test(css)) return 0;
  if (generated.test(css)) return 4.5;
  return /^[\w-]*#[\w-]+$/.test(css) ? 1 : 3;
}

/** Puppeteer finds an element by its name alone. Playwright needs a role, so these are tried. */
const likelyRoles = (
  'button link textbox searchbox combobox checkbox radio switch spinbutton slider ' +
  'tab menuitem option treeitem heading img dialog alert'
).split(' ');

function fromAria(body: string): RankedSelector | undefined {
  const {name, role} = parseAria(body);
  if (!role && !name) return undefined;
  const named = name ? `[name=${JSON.stringify(name)}]` : '';
  if (role === 'generic' || role === 'StaticText') return undefined;
  if (role)
    return {selector: `role=${role === 'image' ? 'img' : role}${named}`, fragility: name ? 2 : 4};
  // Without a role this takes a long selector, which suits a job only where nothing else is given.
  const others = likelyRoles.map(
    each => ` >> internal:or=${JSON.stringify(`role=${each}${named}`)}`,
  );
  return {selector: `internal:label=${JSON.stringify(name)}s${others.join('')}`, fragility: 6};
}

function parseAria(body: string): {name: string; role?: string} {
  const attributes: Record<string, string> = {};
  const name = body.replace(
    /\[\s*(name|role)\s*=\s*(["'])(.*?)\2\s*\]/g,
    (_all, key, _quote, value) => {
      attributes[key] = value;
      return '';
    },
  );
  return {name: name.trim(), ...attributes};
}

/** A frame's path of child indexes, as the selectors of the iframes on the way. */
export function frameSelector(indexes: number[]): string {
  return indexes.map(index => `:nth-match(iframe, ${index + 1})`).join(' >>> ');
}

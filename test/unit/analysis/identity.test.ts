import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {identifyElements} from '../../../src/analysis/identity.js';
import {isHandWritten} from '../../../src/analysis/stable-names.js';
import {shortHash} from '../../../src/system/names.js';
import {anyPage, catalogOf, el, page} from '../../support/page-model.js';

function identities(root) {
  const entries = catalogOf(root);
  const all = identifyElements(entries, [...entries.keys()]);
  return new Map(entries.map(({node}, at) => [node, all[at]]));
}
const fingerprints = root => [...identities(root).values()].map(({fingerprint}) => fingerprint);
const identify = (node, ...content) =>
  identities(page(...(content.length ? content : [node]))).get(node);

describe('fingerprints', () => {
  it('are unique on a page, whichever elements are cited', () => {
    fc.assert(
      fc.property(anyPage, fc.nat(), (root, pick) => {
        const all = fingerprints(root);
        expect(new Set(all).size).toBe(all.length);
        const at = pick % all.length;
        expect(identifyElements(catalogOf(root), [at])[0].fingerprint).toBe(all[at]);
      }),
      {seed: 4, numRuns: 300},
    );
  });

  const fault = fc.constantFrom(
    () => el('img', {src: '/a.png'}),
    () => el('img', {src: '/b.png'}),
    () => el('input', {name: 'email'}),
    () => el('p', {}, 'Pale text'),
    () => el('a', {href: '/help'}),
    () => el('button', {class: 'close'}),
  );
  const sections = fc.array(fc.array(fault, {minLength: 1, maxLength: 4}), {
    minLength: 1,
    maxLength: 4,
  });
  const build = plan =>
    plan.map((makers, at) =>
      el('section', {}, el('h2', {}, 'abcd'[at]), ...makers.map(make => make())),
    );

  it('survive a banner, inserted siblings and reordered sections', () => {
    fc.assert(
      fc.property(sections, fc.nat(), (plan, turn) => {
        const content = build(plan);
        const before = fingerprints(page(...content));
        for (const {children} of content) children.splice(turn % 3, 0, el('p', {}, 'Notice'));
        content.push(...content.splice(0, turn % content.length));
        const banner = el('div', {}, el('h1', {}, 'Sale'), el('img', {src: '/sale.png'}));
        expect(fingerprints(page(banner, ...content))).toEqual(expect.arrayContaining(before));
      }),
      {seed: 4, numRuns: 300},
    );
  });

  it('gain exactly one for an added look-alike', () => {
    fc.assert(
      fc.property(sections, fc.nat(), fc.nat(), (plan, from, to) => {
        const before = fingerprints(page(...build(plan)));
        const [first, ...rest] = plan;
        const grown = first.toSpliced(to % (first.length + 1), 0, first[from % first.length]);
        const after = fingerprints(page(...build([grown, ...rest])));
        expect(after.filter(one => !before.includes(one))).toHaveLength(1);
        expect(after).toHaveLength(before.length + 1);
      }),
      {seed: 4, numRuns: 300},
    );
  });

  it.each([
    ['id', ':r1:', ':r2f:'],
    ['id', 'ember123', 'ember98'],
    ['id', 'field-8f3a2b', 'field-c01d9e'],
    ['id', 'V1StGXR8_Z5jdHi6B', 'UakgbJmgPdfWxQkLz'],
    ['id', 'input-xkqzvb', 'input-wrtplm'],
    ['class', 'css-1x2y3z', 'css-abode'],
    ['class', 'sc-bdVaJa kXyZab', 'sc-htpNat gZMQBo'],
    ['class', 'Card_title__abode', 'Card_title__3xK9z'],
    ['class', 'tab', 'is-active tab tab--current'],
    ['class', '', 'completed ng-dirty'],
    ['src', 'http://localhost:3000/a.png?v=1', 'https://shop.test/a.png?v=2'],
    ['src', '/logo.8f3a2b1c.png', '/logo.abcdef12.png'],
    ['src', 'blob:http://a.test/1', 'blob:http://a.test/2'],
    ['href', '/help;jsessionid=1#r12', '//shop.test/help#r13'],
    ['aria-expanded', 'true', 'false'],
    ['type', 'password', 'text'],
  ])('ignore a change of %s from "%s" to "%s"', (name, ...values) => {
    const [one, other] = values.map(value => {
      const element = el('input', {[name]: value});
      return identify(element, el('div', {[name]: value}, element)).fingerprint;
    });
    expect(other).toBe(one);
  });

  it('take over 99 in 100 random suffixes for generated, and common words for written', () => {
    const suffixes = Array.from({length: 5000}, (_, at) =>
      Number.parseInt(shortHash(String(at), 12), 16)
        .toString(36)
        .slice(-6),
    );
    expect(suffixes.filter(suffix => isHandWritten(`field-${suffix}`)).length).toBeLessThan(50);
    const written = [
      'main-nav',
      'searchDropdown',
      'page_wrapper',
      'submit-btn',
      'FOOTER',
      'quantity',
    ];
    expect(written.filter(isHandWritten)).toEqual(written);
  });

  it('ignore a counter in the text', () => {
    const [one, other] = ['1 item left', '12 items left'].map(
      text => identify(el('span', {}, text)).fingerprint,
    );
    expect(other).toEqual(one);
  });

  it.each([
    [el('img', {src: '/photo1.jpg'}), el('img', {src: '/photo2.jpg'})],
    [el('img', {src: '/a.jpg'}), el('img', {src: '/a.jpg', alt: ''})],
    [el('input', {id: 'firstName'}), el('input', {id: 'last-name'})],
    [el('p', {}, 'Pale'), el('p', {}, 'Dark')],
    [el('button', {class: 'close'}), el('button', {class: 'menu'})],
    [el('a', {href: '#/active'}), el('a', {href: '#/completed'})],
  ])('stay with their element when one of the same tag is put before it: %#', (old, added) => {
    expect(identify(old, added, old).fingerprint).toBe(identify(old).fingerprint);
  });
});

describe('selectors', () => {
  const link = el('a', {class: 'active more'});
  it.each([
    ['a', [link]],
    ['a.more', [el('a'), link]],
    ['#news a', [el('div', {id: 'news'}, el('div', {}, link)), el('a', {class: 'more'})]],
    ['body > a:nth-of-type(2)', [el('a', {class: 'more'}), link]],
    ['o\\:p a', [el('o:p', {}, link), el('a', {class: 'more'})]],
    ['x-card >>> a', [el('a'), {...el('x-card'), inner: [link]}]],
    ['x-card >>> :host > a:nth-of-type(1)', [{...el('x-card'), inner: [link, {...link}]}]],
    ['iframe >>> a', [el('a'), {...el('iframe'), inner: [page(link)]}]],
  ])('are short: %s', (selector, content) => {
    expect(identify(link, ...content).selector).toBe(selector);
  });
});

it('identifies each of 20,000 like siblings', () => {
  const children = Array.from({length: 20_000}, () => el('p', {class: 'row'}, 'Same'));
  const all = [...identities(page({...el('main'), children})).values()];
  expect(new Set(all.map(({fingerprint}) => fingerprint)).size).toBe(all.length);
  expect(all.at(-1).selector).toBe('main > p:nth-of-type(20000)');
}, 10_000);

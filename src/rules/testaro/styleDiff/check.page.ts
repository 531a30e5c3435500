import {childrenOf, headings, textOf} from '../../../dom/elements.page.js';
import {groupBy} from '../../../model/collections.js';
import type {Severity} from '../../../model/report/results.js';
import {documentCheck} from '../../checks.page.js';
import type {DocumentCache} from '../../document-cache.page.js';

interface Group {
  key: string;
  name: string;
  severity: Severity;
  members: Element[];
  /** Compared besides the common ones. */
  styles: string[];
}

const common =
  'font-style font-weight opacity text-decoration-line text-decoration-style text-decoration-thickness'.split(
    ' ',
  );
const ofHeadings = ['color', 'font-size'];
const ofButtons = `border-style border-width height line-height min-height max-height min-width
  max-width outline-offset outline-style outline-width`.split(/\s+/);

export default documentCheck(page => {
  const groups = groupsOf(page)
    .filter(({members}) => members.length > 0)
    .map(group => ({...group, sizes: combinationSizes(group, page)}));
  const totals = groups.map(({key, members, sizes}) => [
    key,
    {total: members.length, ...(sizes.length > 1 && {subtotals: sizes})},
  ]);
  return {
    violations: groups
      .filter(({sizes}) => sizes.length > 1)
      .map(({name, severity, sizes}) => ({
        element: page.body,
        what: `The ${name} differ in style.`,
        severity,
        count: sizes.length - 1,
      })),
    data: {totals: Object.fromEntries(totals)},
  };
});

function groupsOf(page: DocumentCache): Group[] {
  const listLinks = new Set(page.select('ul, ol').flatMap(linksOfList));
  const inlineLinks = page.select('a').filter(link => !listLinks.has(link));
  const buttons = page.select('button, input[type=button]');
  const ofListLinks = [...ofHeadings, 'line-height'];
  return [
    {key: 'adjacentLink', name: 'inline links', severity: 0, members: inlineLinks, styles: []},
    {
      key: 'listLink',
      name: 'list links',
      severity: 1,
      members: [...listLinks],
      styles: ofListLinks,
    },
    {key: 'button', name: 'buttons', severity: 2, members: buttons, styles: ofButtons},
    ...headings.split(', ').map(
      (key): Group => ({
        key,
        name: `${key} headings`,
        severity: 3,
        members: page.select(key),
        styles: ofHeadings,
      }),
    ),
  ];
}

/** The links of a list that holds nothing else. */
function linksOfList(list: Element): Element[] {
  const items = childrenOf(list);
  const links = items.flatMap(item => {
    const link = item.querySelector(':scope > a:only-child');
    return item.localName === 'li' && link && textOf(link) === textOf(item) ? link : [];
  });
  return items.length > 1 && links.length === items.length ? links : [];
}

function combinationSizes({members, styles}: Group, page: DocumentCache): number[] {
  const compared = [...common, ...styles];
  const combinations = groupBy(members, member => {
    const style = page.style(member);
    return compared.map(name => style.getPropertyValue(name)).join();
  });
  return [...combinations.values()].map(({length}) => length).sort((one, other) => other - one);
}

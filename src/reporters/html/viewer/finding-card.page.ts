import {unique} from '../../../model/collections.js';
import {engineName} from '../../../model/engines.js';
import type {NoPicture} from '../../../model/report/example.js';
import {counted, grouped} from '../../../model/wording.js';
import type {PictureRef, ViewData, ViewFinding, ViewGroup} from '../shared/data.js';
import {type Content, html, type Markup} from '../shared/markup.js';
import {code, crop, fields, impactBadge} from '../shared/parts.js';
import {build, pagedList} from './dom.page.js';
import {linkTo} from './page-list.page.js';

const noPicture: Record<NoPicture, string> = {
  'no-element': 'This is about the page, or an element that could not be placed.',
  'not-rendered': 'The element is not visible on the page.',
  outside: 'The element lies outside the pictures of the page.',
  'not-taken': 'No picture of the page was taken.',
};

const causes = {
  'engine-upgraded': 'Only an upgraded engine sees it, so the page may be as it was.',
  'engine-added': 'Only an engine that did not run before sees it, so the page may be as it was.',
};

const mostPlaces = 12;

export function findingCard(data: ViewData, group: ViewGroup, finding: ViewFinding): HTMLElement {
  const {id, selector, markup, text, waived, spot} = finding;
  const waiver = `{"finding": ${JSON.stringify(id)}, "reason": "Say why this is acceptable"}`;
  const details = fields({
    State: finding.state === 'new' && newBadge(finding),
    Pages: finding.pages && pagesField(data, finding.pages),
    Impact: finding.impact !== group.impact && impactBadge(finding.impact),
    Outcome: finding.outcome === 'cantTell' && group.standing !== 'review' && 'Needs review',
    Selector: selector && copyable(selector, 'selector'),
    Markup: code(markup),
    // The catalog gives an element that has no text its parent's.
    'Nearby text': text,
    'Seen at': data.places.length > 1 && placeNames(data, finding),
    Engines: engineMessages(data, finding),
    Waived: waived && `${waived.reason}${waived.expires ? ` (until ${waived.expires})` : ''}`,
    Waiver: !waived && copyable(waiver, 'waiver'),
  });
  const card = build(html`<li class="finding" tabindex="-1">${details}</li>`);
  card.prepend(
    typeof spot === 'string'
      ? build(html`<p class="shot empty">${noPicture[spot]}</p>`)
      : zoomable(data, spot),
  );
  const spread = card.querySelector('.spread');
  spread?.addEventListener('toggle', () => spread.append(allPages(data, finding)), {once: true});
  return card;
}

function newBadge({newBecause, newOn}: ViewFinding): Markup {
  const note = newOn && `on ${counted(newOn.length, 'page')}; others had it before.`;
  return html`<span class="impact new">New</span> ${note} ${newBecause && causes[newBecause]}`;
}

function pagesField({pages}: ViewData, [first = 0, ...others]: number[]): Content {
  const page = pages[first];
  const summary = `On ${counted(others.length + 1, 'page')} in all`;
  return html`${page && linkTo(page)}
    ${others.length > 0 && html`<details class="spread"><summary>${summary}</summary></details>`}`;
}

function allPages(data: ViewData, {pages = [], newOn = []}: ViewFinding): HTMLElement {
  const isNew = new Set(newOn);
  return pagedList(unique([...newOn, ...pages]), {first: 10, step: 100}, position => {
    const page = data.pages[position];
    const badge = isNew.has(position) && html`<span class="impact new">New</span>`;
    return build(html`<li tabindex="-1">${page && linkTo(page)} ${badge}</li>`);
  });
}

function copyable(text: string, what: string): Markup {
  return html`<span class="copyable"><code>${text}</code><button type="button" data-copy="${what}"
    >Copy<span class="unseen"> ${what}</span></button></span>`;
}

function placeNames(data: ViewData, {places}: ViewFinding): string {
  const names = places
    .slice(0, mostPlaces)
    .map(each => data.places[each])
    .join(', ');
  return places.length > mostPlaces
    ? `${names} and ${grouped(places.length - mostPlaces)} more`
    : names;
}

function engineMessages(data: ViewData, finding: ViewFinding): Markup {
  const messages = finding.messages.flatMap(each => data.messages[each] ?? []);
  const names = unique(messages.map(({tool}) => engineName(tool)));
  const items = messages.map(
    ({tool, ruleID, what}) => html`<li><strong>${engineName(tool)}</strong>
        <span class="rule">${ruleID}</span> <p>${what}</p></li>`,
  );
  // Several engines say much the same at length, so their words are folded away.
  const open = messages.length === 1 && 'open';
  return html`<details class="engines" ${open}><summary>${names.join(', ')}</summary>
    <ul>${items}</ul></details>`;
}

/** The element's picture, which switches between a close view and the page's whole width. */
function zoomable({pictures}: ViewData, {picture: position, box}: PictureRef): HTMLElement {
  const button = build(
    html`<button type="button" class="shot" aria-label="Show more of the page"></button>`,
  );
  const picture = pictures[position];
  const show = (isWide: boolean): void => {
    button.ariaPressed = String(isWide);
    if (picture) button.replaceChildren(build(crop(picture, box, isWide ? 1280 : 340)));
  };
  button.addEventListener('click', () => show(button.ariaPressed !== 'true'));
  show(false);
  return button;
}

import {focusedElement} from '../../../dom/elements.page.js';
import {isExposed} from '../../../dom/exposure.page.js';
import {roleOf} from '../../../dom/roles.page.js';
import {isVisible} from '../../../dom/visibility.page.js';
import {DocumentCache} from '../../document-cache.page.js';
import type {RuleOutput, Violation} from '../../output.page.js';
import {located} from '../../script.page.js';
import {searchControls, verdictOf} from '../shared/control-search.page.js';
import {watchNavigation} from '../shared/effects.page.js';
import {ContentOrder} from './content-order.page.js';

export {linkedPages, marksOfPage} from './repeated.page.js';

const hint = /skip|jump|collapse|hide|toggle|menu|sidebar/i;
const landmarks = /^(banner|complementary|contentinfo|form|main|navigation|region|search)$/;
const lacks = {
  heading: "No visible heading opens the page's own content.",
  landmark: "No landmark begins with the page's own content.",
  link: "No link or button moves the focus to the page's own content.",
  collapse: 'No control hides the content that other pages repeat.',
};

type Ways = Record<keyof typeof lacks, boolean>;
type Doubt = ReturnType<typeof verdictOf>;

/** `others` has the marks of each linked page. */
export async function judgeBypass(others: string[][], ms: number): Promise<RuleOutput> {
  const order = new ContentOrder(others.map(marks => new Set(marks)));
  if (order.obstacles.length === 0) return {violations: []};

  const openers = order.openers.filter(isExposed);
  const links = new DocumentCache().selectDeep<HTMLAnchorElement>('a[href*="#"], area[href*="#"]');
  const ways: Ways = {
    heading: openers.some(element => roleOf(element) === 'heading' && isVisible(element)),
    landmark: openers.some(element => landmarks.test(roleOf(element) ?? '')),
    link: links.some(link => link.checkVisibility() && order.isJustBeforeGoal(targetOf(link.href))),
    collapse: false,
  };
  const {doubt, isHalfCollapsed} = await tryControls(order, ways, ms);
  // The control that was meant for it has been found, so no other is in question.
  const doubts: Record<string, Doubt> = {link: doubt, collapse: isHalfCollapsed ? {} : doubt};
  const element = document.body;
  const violations = Object.entries(lacks).flatMap(([reasonID, what]): Violation<Element>[] =>
    ways[reasonID as keyof Ways] ? [] : [{element, reasonID, what, ...doubts[reasonID]}],
  );
  if (!Object.values(ways).includes(true))
    violations.push({element, ...(order.isPlain ? doubt : verdictOf('unsure'))});
  return located({violations});
}

/** Adds the ways that only trying shows, and gives the doubt about those that are still lacking. */
async function tryControls(
  order: ContentOrder,
  ways: Ways,
  ms: number,
): Promise<{doubt: Doubt; isHalfCollapsed: boolean}> {
  let [visible, exposed] = [order.obstacles.filter(isVisible), order.obstacles.filter(isExposed)];
  const wasBoth = visible.length > 0 && exposed.length > 0;
  const outcome = await searchControls({
    hint,
    ms,
    async works(activate) {
      const [destination, focused] = [watchNavigation(), focusedElement()];
      await activate();
      const reached = [
        targetOf(destination()),
        focusedElement() === focused ? undefined : focusedElement(),
      ];
      ways.link ||= reached.some(element => order.isJustBeforeGoal(element));
      [visible, exposed] = [visible.filter(isVisible), exposed.filter(isExposed)];
      ways.collapse = visible.length + exposed.length === 0;
      return ways.link && ways.collapse;
    },
  });
  // It is hidden from the eye and not from screen readers, or the other way round.
  const isHalfCollapsed = wasBoth && (visible.length === 0) !== (exposed.length === 0);
  return {doubt: verdictOf(outcome), isHalfCollapsed};
}

function targetOf(address: string | undefined): Element | null | undefined {
  const url = address === undefined ? null : URL.parse(address);
  if (!url?.hash || url.href.split('#')[0] !== location.href.split('#')[0]) return undefined;
  const name =
    new URLSearchParams(`id=${url.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get('id') ??
    '';
  return document.getElementById(name) ?? document.getElementsByName(name)[0];
}

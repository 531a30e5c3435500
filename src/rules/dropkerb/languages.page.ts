import {pageElement, statesLanguage, textsGovernedBy} from '../../dom/languages.page.js';
import {locate} from '../../dom/locate.page.js';
import {collapseWhitespace} from '../../model/text.js';
import {Reading} from '../reading.page.js';
import type {LanguagesApi, Passage} from './languages-api.page.js';

const code = 'pre, code, kbd, samp, [translate=no]';

function governsText(element: Element): boolean {
  for (const text of textsGovernedBy(element)) if (text.trim()) return true;
  return false;
}

function passageOf(element: Element): Passage[] {
  const tag = element.getAttribute('lang')?.trim().toLowerCase() ?? '';
  const isPage = element === pageElement();
  const isPart = element instanceof HTMLElement && !element.matches(':root, head, head *');
  if (!(isPage ? tag : isPart && governsText(element))) return [];
  const prose = element.matches(code) ? '' : [...textsGovernedBy(element, code)].join(' ');
  const [language = ''] = tag.split('-');
  return [{element: locate(element), language, isPage, prose: collapseWhitespace(prose)}];
}

const api: LanguagesApi = {
  passages: () => new Reading().selectDeep(statesLanguage, document).flatMap(passageOf),
};

export default api;

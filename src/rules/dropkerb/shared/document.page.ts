import {isXmlView, pageElement} from '../../../dom/languages.page.js';
import {refreshOf} from '../../../dom/refresh.page.js';

export function wholePage(): Element[] {
  return [pageElement() ?? []].flat();
}

/** Engines ask these too for a title and a language. */
export function isNoPage(): boolean {
  return window !== top || isXmlView();
}

export function refreshing(): Element[] {
  return [refreshOf()?.element ?? []].flat();
}

export function delay(): number {
  return refreshOf()?.seconds ?? 0;
}

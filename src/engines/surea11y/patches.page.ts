import {getterOf, override, type Restore} from '../../dom/override.page.js';

export const mark = /^<!--quoted (\d+)-->/;

/** SureA11y's selectors and paths leave out shadow hosts, so its excerpts are numbered instead. */
export function markExcerpts(quoted: Element[]): Restore {
  const markupOf = getterOf(Element.prototype, 'outerHTML');
  return override(Element.prototype, {
    get outerHTML(): string {
      return `<!--quoted ${quoted.push(this) - 1}-->${markupOf(this)}`;
    },
  });
}

import {allRoots} from './walk.page.js';

/** The text of the rules under a media query that fits; nothing if a sheet may not be read. */
export function rulesUnder(query: RegExp): string | undefined {
  const textOf = (holder: CSSStyleSheet | CSSRule): string => {
    const {media, styleSheet, cssRules = []} = holder as Partial<CSSImportRule & CSSMediaRule>;
    const rules = [...(styleSheet?.cssRules ?? cssRules)];
    const fits = query.test(media?.mediaText ?? '');
    return rules.map(rule => (fits ? rule.cssText : textOf(rule))).join('');
  };
  try {
    return allRoots()
      .flatMap(root => [...root.styleSheets, ...root.adoptedStyleSheets])
      .map(textOf)
      .join('');
  } catch {
    return undefined;
  }
}

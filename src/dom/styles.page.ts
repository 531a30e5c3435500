/**
 * Applies CSS to the given roots and returns the function that takes it away. An adopted sheet
 * adds no element or attribute, so neither the page's observers nor the DOM digest notice it.
 */
export function adoptStyles(css: string, roots: (Document | ShadowRoot)[]): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    for (const root of roots) {
      root.adoptedStyleSheets = [...root.adoptedStyleSheets].filter(other => other !== sheet);
    }
  };
}

/** Lays out the content of closed `details`, and returns the function that closes them again. */
export function openDetails(roots: (Document | ShadowRoot)[]): () => void {
  const holders = roots.filter(root => root.querySelector('details:not([open])'));
  if (holders.length === 0) return () => {};
  const {scrollX: left, scrollY: top} = window;
  const remove = adoptStyles(
    `details::details-content {
      content-visibility: visible !important; block-size: auto !important; transition: none !important
    }`,
    holders,
  );
  return () => {
    remove();
    scrollTo({left, top, behavior: 'instant'});
  };
}

/**
 * Lays out what `content-visibility: auto` skips while it is out of view, until the animations are
 * cancelled. An animation sets a style without an attribute, so the DOM stays as it is.
 */
export function renderSkippedContent(elements: Element[]): Animation[] {
  return elements
    .filter(element => getComputedStyle(element).contentVisibility === 'auto')
    .map(element => element.animate({contentVisibility: ['visible', 'visible']}, {fill: 'both'}));
}

/** Not so a sheet from another origin. */
export function isReadable(sheet: CSSStyleSheet): boolean {
  try {
    return Boolean(sheet.cssRules);
  } catch {
    return false;
  }
}

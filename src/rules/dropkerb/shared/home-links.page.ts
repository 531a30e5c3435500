const homePage =
  /^(((https?:)?\/\/[^/]+)?\/(index\.\w+)?|(https?:)?\/\/[^/]+|(\.\.?\/)*index\.\w+|\.\/)$/;

/** What links to a site's home page is most often its logo, whatever it is called. */
export function linksHome(element: Element): boolean {
  return homePage.test(element.closest('a[href]')?.getAttribute('href') ?? '');
}

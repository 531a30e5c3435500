/** The build takes this module out of Playwright's own page script. */
declare module 'playwright-aria' {
  interface Options {
    mode: 'default';
  }

  export function setGlobalOptions(options: {browserNameForWorkarounds: string}): void;
  export function generateAriaTree(root: Element, options: Options): unknown;
  export function renderAriaTreeAsJSON(tree: unknown, options: Options): {json: unknown};
  export function renderAriaSnapshotAsYaml(json: unknown): string;
}

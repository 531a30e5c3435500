import {
  generateAriaTree,
  renderAriaSnapshotAsYaml,
  renderAriaTreeAsJSON,
  setGlobalOptions,
} from 'playwright-aria';

const options = {mode: 'default'} as const;

/** Empty for a document without a body, as an SVG document or a frameset is. */
export function ariaSnapshot(browserName: string): string {
  const body = document.querySelector(':root > body');
  if (!body) return '';
  setGlobalOptions({browserNameForWorkarounds: browserName});
  const {json} = renderAriaTreeAsJSON(generateAriaTree(body, options), options);
  return renderAriaSnapshotAsYaml(json);
}

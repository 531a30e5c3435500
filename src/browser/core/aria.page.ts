import {
  generateAriaTree,
  renderAriaSnapshotAsYaml,
  renderAriaTreeAsJSON,
  setGlobalOptions,
} from 'playwright-aria';
import {indexedLabels} from '../../dom/label-index.page.js';
import {withOverrides} from '../../dom/override.page.js';

const options = {mode: 'default'} as const;

/** Playwright's snapshot of the body, in YAML. An SVG document or a frameset has none. */
export function ariaSnapshot(browserName: string): string {
  const body = document.querySelector(':root > body');
  if (!body) return '';
  setGlobalOptions({browserNameForWorkarounds: browserName});
  const tree = withOverrides(indexedLabels(), () => generateAriaTree(body, options));
  const {json} = renderAriaTreeAsJSON(tree, options);
  return renderAriaSnapshotAsYaml(json);
}

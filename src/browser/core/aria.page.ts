import {
  generateAriaTree,
  renderAriaSnapshotAsYaml,
  renderAriaTreeAsJSON,
  setGlobalOptions,
} from 'playwright-aria';
import {indexedLabels} from '../../dom/label-index.page.js';
import {under} from '../../dom/override.page.js';

const options = {mode: 'default'} as const;

/** Empty for a document without a body, as an SVG document or a frameset is. */
export function ariaSnapshot(browserName: string): string {
  const body = document.querySelector(':root > body');
  if (!body) return '';
  setGlobalOptions({browserNameForWorkarounds: browserName});
  const tree = under(indexedLabels(), () => generateAriaTree(body, options));
  const {json} = renderAriaTreeAsJSON(tree, options);
  return renderAriaSnapshotAsYaml(json);
}

import {view} from '../../dom/extent.page.js';
import type {CoreApi} from './api.page.js';
import {ariaSnapshot} from './aria.page.js';
import {holdNavigation, reveal, scrollThrough, serialize, sessionItems} from './controls.page.js';
import {documentId, frameElement, indexElements, indexedPath} from './element-index.page.js';
import {facts} from './facts.page.js';
import {holdRefresh} from './held-refresh.page.js';
import {links} from './links.page.js';
import {outline} from './outline.page.js';
import {boxesOfPaths, boxesOfTexts, pose, texts, unpose} from './pose.page.js';
import {quiet} from './quiet.page.js';
import {renderingInputs, stillCanvases} from './rendering.page.js';

const api: CoreApi = {
  quiet,
  outline,
  facts,
  links,
  indexElements,
  documentId,
  serialize,
  ariaSnapshot,
  renderingInputs,
  stillCanvases,
  sessionItems,
  holdNavigation,
  holdRefresh,
  scrollThrough,
  reveal,
  pose,
  unpose,
  view,
  texts,
  boxesOfTexts,
  boxesOfPaths,
};

// The last two deal in elements, not JSON, so only the browser layer's frames call them.
export default {...api, frameElement, indexedPath};

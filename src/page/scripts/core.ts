import type {CoreApi} from '../../model/page/core-api.js';
import {ariaSnapshot} from '../core/aria.js';
import {holdNavigation, reveal, scrollThrough, serialize, sessionItems} from '../core/controls.js';
import {facts} from '../core/facts.js';
import {holdRefresh} from '../core/held-refresh.js';
import {links} from '../core/links.js';
import {outline} from '../core/outline.js';
import {boxesOfPaths, boxesOfTexts, pose, texts, unpose} from '../core/pose.js';
import {quiet} from '../core/quiet.js';
import {renderingInputs, stillCanvases} from '../core/rendering.js';
import {documentId, frameElement, survey, surveyedPath} from '../core/survey.js';
import {view} from '../dom/extent.js';

const api: CoreApi = {
  quiet,
  outline,
  facts,
  links,
  survey,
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
export default {...api, frameElement, surveyedPath};

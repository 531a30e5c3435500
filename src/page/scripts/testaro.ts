import {readerOf} from '../own-rules/reader.js';
import {adbID} from '../own-rules/testaro/adb-id.js';
import {allCapStyle} from '../own-rules/testaro/all-cap-style.js';
import {allHidden} from '../own-rules/testaro/all-hidden.js';
import {allSlanted} from '../own-rules/testaro/all-slanted.js';
import {altScheme} from '../own-rules/testaro/alt-scheme.js';
import {attVal} from '../own-rules/testaro/att-val.js';
import {autocomplete} from '../own-rules/testaro/autocomplete.js';
import {bulk} from '../own-rules/testaro/bulk.js';
import {captionLoc} from '../own-rules/testaro/caption-loc.js';
import {datalistRef} from '../own-rules/testaro/datalist-ref.js';
import {distortion} from '../own-rules/testaro/distortion.js';
import {docType} from '../own-rules/testaro/doc-type.js';
import {elements} from '../own-rules/testaro/elements.js';
import {embAc} from '../own-rules/testaro/emb-ac.js';
import {focAndOp} from '../own-rules/testaro/foc-and-op.js';
import {headEl} from '../own-rules/testaro/head-el.js';
import {headingAmb} from '../own-rules/testaro/heading-amb.js';
import {hr} from '../own-rules/testaro/hr.js';
import {imageLink} from '../own-rules/testaro/image-link.js';
import {labClash} from '../own-rules/testaro/lab-clash.js';
import {legendLoc} from '../own-rules/testaro/legend-loc.js';
import {lineHeight} from '../own-rules/testaro/line-height.js';
import {linkAmb} from '../own-rules/testaro/link-amb.js';
import {linkExt} from '../own-rules/testaro/link-ext.js';
import {linkOldAtt} from '../own-rules/testaro/link-old-att.js';
import {linkTo} from '../own-rules/testaro/link-to.js';
import {linkUl} from '../own-rules/testaro/link-ul.js';
import {miniText} from '../own-rules/testaro/mini-text.js';
import {nonTable} from '../own-rules/testaro/non-table.js';
import {optRoleSel} from '../own-rules/testaro/opt-role-sel.js';
import {phOnly} from '../own-rules/testaro/ph-only.js';
import {pseudoP} from '../own-rules/testaro/pseudo-p.js';
import {radioSet} from '../own-rules/testaro/radio-set.js';
import {role} from '../own-rules/testaro/role.js';
import {secHeading} from '../own-rules/testaro/sec-heading.js';
import {styleDiff} from '../own-rules/testaro/style-diff.js';
import {targetsNear} from '../own-rules/testaro/targets-near.js';
import {textNodes} from '../own-rules/testaro/text-nodes.js';
import {textSem} from '../own-rules/testaro/text-sem.js';
import {title} from '../own-rules/testaro/title.js';
import {titledEl} from '../own-rules/testaro/titled-el.js';
import {zIndex} from '../own-rules/testaro/z-index.js';

export default readerOf([
  adbID,
  allCapStyle,
  allHidden,
  allSlanted,
  altScheme,
  attVal,
  bulk,
  captionLoc,
  datalistRef,
  distortion,
  docType,
  embAc,
  headEl,
  headingAmb,
  hr,
  imageLink,
  labClash,
  legendLoc,
  lineHeight,
  linkAmb,
  linkExt,
  linkOldAtt,
  linkTo,
  linkUl,
  miniText,
  nonTable,
  optRoleSel,
  pseudoP,
  radioSet,
  role,
  secHeading,
  styleDiff,
  targetsNear,
  textSem,
  title,
  titledEl,
  zIndex,
  autocomplete,
  phOnly,
  elements,
  focAndOp,
  textNodes,
]);

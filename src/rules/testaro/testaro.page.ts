import {readerOf} from '../reader.page.js';
import {adbID} from './adb-id.page.js';
import {allCapStyle} from './all-cap-style.page.js';
import {allHidden} from './all-hidden.page.js';
import {allSlanted} from './all-slanted.page.js';
import {altScheme} from './alt-scheme.page.js';
import {attVal} from './att-val.page.js';
import {autocomplete} from './autocomplete.page.js';
import {bulk} from './bulk.page.js';
import {captionLoc} from './caption-loc.page.js';
import {datalistRef} from './datalist-ref.page.js';
import {distortion} from './distortion.page.js';
import {docType} from './doc-type.page.js';
import {elements} from './elements.page.js';
import {embAc} from './emb-ac.page.js';
import {focAndOp} from './foc-and-op.page.js';
import {headEl} from './head-el.page.js';
import {headingAmb} from './heading-amb.page.js';
import {hr} from './hr.page.js';
import {imageLink} from './image-link.page.js';
import {labClash} from './lab-clash.page.js';
import {legendLoc} from './legend-loc.page.js';
import {lineHeight} from './line-height.page.js';
import {linkAmb} from './link-amb.page.js';
import {linkExt} from './link-ext.page.js';
import {linkOldAtt} from './link-old-att.page.js';
import {linkTo} from './link-to.page.js';
import {linkUl} from './link-ul.page.js';
import {miniText} from './mini-text.page.js';
import {nonTable} from './non-table.page.js';
import {optRoleSel} from './opt-role-sel.page.js';
import {phOnly} from './ph-only.page.js';
import {pseudoP} from './pseudo-p.page.js';
import {radioSet} from './radio-set.page.js';
import {role} from './role.page.js';
import {secHeading} from './sec-heading.page.js';
import {styleDiff} from './style-diff.page.js';
import {targetsNear} from './targets-near.page.js';
import {textNodes} from './text-nodes.page.js';
import {textSem} from './text-sem.page.js';
import {title} from './title.page.js';
import {titledEl} from './titled-el.page.js';
import {zIndex} from './z-index.page.js';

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

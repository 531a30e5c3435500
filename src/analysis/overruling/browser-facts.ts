// Engines guess from markup, and the browser knows. Where it contradicts one, it is believed.
import type {ElementFacts} from '../../model/element-facts.js';
import {type Detection, provesFailure} from '../detections.js';
import {contradictionOf, exemptIfInactive, isUncheckable} from './tree-claims.js';

export function checkAgainstBrowser(detections: Detection[]): Detection[] {
  return detections.map(detection => {
    const {identity, defect} = detection;
    const facts = defect.blames === 'document' ? undefined : identity?.facts;
    if (!facts) return detection;
    const objection = objectionTo(detection, facts);
    if (objection) return {...detection, objection};
    const isInDoubt = provesFailure(detection) && isUncheckable(defect.name, facts);
    return isInDoubt ? {...detection, reliable: false, asks: true} : detection;
  });
}

function objectionTo(detection: Detection, facts: ElementFacts): string | undefined {
  const {name} = detection.defect;
  // Our rules make that test themselves, since some first narrow the window or move the focus.
  const absence = detection.tool === 'dropkerb' ? undefined : absenceOf(detection, facts);
  if (absence) return absence;
  if (facts.isInactive && exemptIfInactive.includes(name))
    return 'It belongs to a disabled control.';
  if (name === 'hidden-focusable') return whyUnreachable(facts);
  if (name === 'label-orphan' && facts.labelsControl) return 'The browser ties it to a control.';
  return contradictionOf(name, facts);
}

/** An unseen stop beside a dialog is its focus sentinel, and has to prove itself. */
function whyUnreachable({isBehindModal, isInert, presence}: ElementFacts): string | undefined {
  if (isBehindModal && (isInert || presence === 'visible')) return 'It is behind a modal dialog.';
  return isInert ? 'It is inert.' : undefined;
}

/** Why no visitor can meet the defect. */
function absenceOf({defect}: Detection, {presence, textHolder}: ElementFacts): string | undefined {
  if (defect.concerns === 'source' || presence === 'visible') {
    return defect.blames === 'text' && textHolder === null ? 'It shows no text.' : undefined;
  }
  if (presence === 'unrendered') return 'It is not rendered.';
  return defect.concerns === 'appearance'
    ? 'It is transparent, clipped or off the page.'
    : undefined;
}

import {isInert, mayTakeFocus, statedTabIndexOf} from '../../../dom/exposure.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {allElements} from '../../../dom/walk.page.js';
import {doubt, elementCheck} from '../../checks.page.js';

function keepsTabOut(frame: Element): frame is HTMLIFrameElement {
  return (
    statedTabIndexOf(frame) < 0 &&
    Math.min(frame.clientWidth, frame.clientHeight) > 1 &&
    !isInert(frame) &&
    isInSight(frame)
  );
}

/** The frame's elements belong to another realm, so only their own methods can tell of them. */
function holdsTabStop(content: Document): boolean {
  return allElements(content).some(
    element =>
      element.matches(mayTakeFocus) &&
      !(statedTabIndexOf(element) < 0 || element.matches(':disabled, [inert], [inert] *')) &&
      element.checkVisibility({opacityProperty: true, visibilityProperty: true}),
  );
}

export default elementCheck({
  // axe blames the document inside the frame.
  candidates: page =>
    page
      .selectAll('iframe[tabindex]')
      .flatMap(frame =>
        [frame, (frame as HTMLIFrameElement).contentDocument?.documentElement ?? []].flat(),
      ),
  clears({ownerDocument}) {
    const frame = ownerDocument !== document && ownerDocument.defaultView?.frameElement;
    return frame ? !keepsTabOut(frame) : false;
  },
  judge(frame) {
    if (frame.ownerDocument !== document || !keepsTabOut(frame)) return false;
    return frame.contentDocument
      ? holdsTabStop(frame.contentDocument)
      : doubt('Tab is kept out of this frame from another origin. Does it hold links or controls?');
  },
});

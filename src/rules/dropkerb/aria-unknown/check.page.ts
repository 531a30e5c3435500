import {ariaAttributesOf} from '../../../dom/elements.page.js';
import {ariaAttributes, draftAttributes} from '../../../model/aria.js';
import {elementCheck} from '../../checks.page.js';
import {allAriaUsers, certainIfRendered, listing} from '../shared/aria-attributes.page.js';

export default elementCheck({
  candidates: allAriaUsers,
  judge(element) {
    const unknown = ariaAttributesOf(element).filter(
      name => !ariaAttributes.get(name) && !draftAttributes.includes(name),
    );
    return certainIfRendered(element, listing('Not defined in WAI-ARIA', unknown));
  },
});

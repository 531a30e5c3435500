import {hasText} from '../../../dom/elements.page.js';
import {groupBy} from '../../../model/collections.js';
import {elementCheck} from '../../checks.page.js';

const radios = 'input[type=radio]';

export default elementCheck<HTMLInputElement>({
  candidates: page => page.select(radios),
  judge(radio, page) {
    if (!radio.name) return 'The radio button has no name.';
    const fieldset = radio.closest('fieldset');
    if (!fieldset) return 'The radio button is not in a fieldset.';
    if (!page.recall(hasLegend, fieldset))
      return 'The fieldset does not begin with a legend that has text.';
    const inside = page.recall(radiosByName, fieldset);
    const groupSize = inside.get(radio.name)?.length;
    if (groupSize === 1) return 'No other radio button in the fieldset has its name.';
    if (inside.size > 1) return 'The fieldset also holds radio buttons with other names.';
    const total = page.recall(radiosByName, page.body).get(radio.name)?.length;
    return total !== groupSize && 'Radio buttons with its name are also outside the fieldset.';
  },
});

function hasLegend({firstElementChild: first}: Element): boolean {
  return first?.localName === 'legend' && hasText(first);
}

function radiosByName(container: Element): Map<string, Element[]> {
  return groupBy(container.querySelectorAll<HTMLInputElement>(radios), ({name}) => name);
}

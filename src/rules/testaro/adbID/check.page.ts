import {rootOf, tokensOf} from '../../../dom/elements.page.js';
import {groupBy} from '../../../model/collections.js';
import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck({
  candidates: '[aria-describedby]',
  judge(element, page) {
    const ids = tokensOf(element, 'aria-describedby');
    if (ids.length === 0) return 'aria-describedby is blank.';
    const owners = page.recall(elementsById, rootOf(element));
    const faulty = ids.find(id => owners.get(id)?.length !== 1);
    if (faulty === undefined) return false;
    return `aria-describedby names an ID that ${owners.has(faulty) ? 'several elements have' : 'no element has'}.`;
  },
});

function elementsById(root: ParentNode): Map<string | null, Element[]> {
  return groupBy(root.querySelectorAll('[id]'), element => element.getAttribute('id'));
}

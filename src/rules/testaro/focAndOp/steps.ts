import type {RuleSteps} from '../../steps.js';

/** Named elements can hide `document.querySelectorAll` and a form's `onclick`. */
const positionsWithOnclick = `Array.from(Document.prototype.querySelectorAll.call(document, '*'))
  .flatMap((element, position) => typeof element.onclick === 'function' ? [position] : [])`;
const mostTries = 5;

/** Tells the check which elements have an `onclick` property, which its world cannot see. */
export default {
  async read(context) {
    const {document} = context.page.documents[0];
    const ask = async (): Promise<unknown[]> => {
      const positions = await document
        .evaluateInPageWorld(positionsWithOnclick, context.signal)
        .catch(() => []);
      return Array.isArray(positions) ? positions : [];
    };
    let before = await ask();
    for (let tries = 1; ; tries++) {
      const result = await context.runCheck([before]);
      // The positions shift if the page adds or removes elements between the two worlds' turns.
      const after = before.length > 0 ? await ask() : before;
      if (after.join() === before.join()) return result;
      if (tries === mostTries) {
        const doubt = {uncertainty: 'runtime-dependent'} as const;
        return {...result, violations: result.violations.map(one => ({...one, ...doubt}))};
      }
      before = after;
    }
  },
} satisfies RuleSteps;

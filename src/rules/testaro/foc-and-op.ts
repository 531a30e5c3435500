import type {Rule} from '../rule.js';

const positionsWithOnclick =
  "Array.from(document.querySelectorAll('*')).flatMap((element, position) => element.onclick ? [position] : [])";

/** Tells the in-page rule which elements have an `onclick` property, which its world cannot see. */
export function withClickHandlers(rule: Rule): Rule {
  return {
    ...rule,
    async read(context) {
      const {document} = context.page.documents[0];
      const positions = await document
        .evaluateInPageWorld(positionsWithOnclick, context.signal)
        .catch(() => []);
      return rule.read({...context, args: [Array.isArray(positions) ? positions : []]});
    },
  };
}

import {indexPage} from '../../../browser/indexed-page.js';
import {spreadSample} from '../../../model/collections.js';
import {messageOf} from '../../../model/errors.js';
import type {ElementEntry} from '../../../model/report/checkpoints.js';
import type {Violation} from '../../output.page.js';
import {isInScope} from '../../runner.js';
import type {RuleContext, RuleResult, RuleSteps} from '../../steps.js';
import {type Model, rateCapitals} from './model.js';

type Passage = Pick<ElementEntry, 'pathID' | 'tagName' | 'text'>;

const mostRated = 100;
const offendingChance = 0.8;
/** What stands for a secret in a report is in capitals, and is not the page's text. */
const placeholder = /__[A-Z][A-Z0-9_]{0,100}?__/g;

export default {
  async read(context) {
    const passages = (await passagesOf(context))
      .filter(({pathID, text}) => /\p{Lu}{2}/u.test(text) && isInScope(pathID, context.roots))
      .map(({pathID, tagName, text}) => ({pathID, tagName, text: text.replace(placeholder, '…')}));
    const violations = passages.filter(({text}) => /\p{Lu}{8}/u.test(text)).map(toViolation);
    const {model} = context.browsing.settings.services;
    if (!model || passages.length === 0) return {violations};
    try {
      return await askModel(model, passages, context);
    } catch (error) {
      context.signal.throwIfAborted();
      return {violations, data: {aiError: messageOf(error)}};
    }
  },
} satisfies RuleSteps;

/** A job without standard results has no catalog, so the texts are then read here. */
async function passagesOf({entries, page, browsing}: RuleContext): Promise<Passage[]> {
  if (entries.length > 0) return entries;
  const {documents} = await indexPage(page.tab, 'catalog');
  return documents.flatMap(({index}) => {
    const texts = index.texts.map(text => browsing.redactor.text(text));
    return index.rows.map(([pathID, tagName, , , text]) => ({
      pathID,
      tagName,
      text: texts[text] ?? '',
    }));
  });
}

async function askModel(
  model: Model,
  passages: Passage[],
  context: RuleContext,
): Promise<RuleResult> {
  const sample = spreadSample(passages, mostRated);
  const {chances, usage} = await rateCapitals(model, sample, context);
  const violations = sample
    .filter((_passage, position) => (chances[position] ?? 0) >= offendingChance)
    .map(toViolation);
  const count = passages.length - sample.length;
  if (count === 0) return {violations, data: {aiModelUsage: usage}};

  const estimatedViolations = Math.round((count * violations.length) / sample.length);
  if (estimatedViolations > 0) {
    const what = 'Further texts, which were not rated, are estimated to be needlessly in capitals.';
    violations.push({what, count: estimatedViolations});
  }
  return {violations, data: {aiModelUsage: usage, leftOut: {count, estimatedViolations}}};
}

function toViolation({pathID}: Passage): Violation {
  return {element: {pathID}};
}

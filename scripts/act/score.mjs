// Pure: from the findings on each example to the standing of each rule.

/** @typedef {import('./examples.mjs').Example} Example */
/** @typedef {import('../../src/index.js').Finding} Finding */
/** @typedef {import('../../src/index.js').Report} Report */

/**
 * @typedef {object} Observed
 * @property {'failed' | 'cantTell' | 'none' | 'unscanned'} outcome
 * @property {string[]} unnamed The rule's criteria that one of its findings does not name.
 * @property {string[]} by The engines' rules behind the outcome.
 * @property {string[]} convictions Failures of the rule's criteria, under any ACT rule or none.
 * @property {string[]} errors
 */
/** @typedef {Example & Observed} Result */

/**
 * @param {Example} example
 * @param {Pick<Report, 'findings'> & Partial<Pick<Report, 'acts' | 'verdictReasons'>>} report
 * @returns {Result}
 */
export function resultOf(example, {findings, acts = [], verdictReasons = []}) {
  const own = findings.filter(({actRules}) => actRules.includes(example.rule));
  const failed = own.filter(({outcome}) => outcome === 'failed');
  const deciding = failed.length > 0 ? failed : own;
  const tests = acts.filter(act => act.type === 'test');
  const isScanned = tests.some(({result, data}) => result && !data?.prevented);
  return {
    ...example,
    outcome: deciding[0]?.outcome ?? (isScanned ? 'none' : 'unscanned'),
    unnamed: example.criteria.filter(criterion => own.some(({wcag}) => !wcag.includes(criterion))),
    by: [...new Set(deciding.flatMap(({engines}) => engines.map(by => `${by.tool}:${by.ruleID}`)))],
    convictions: [...new Set(findings.filter(one => failsAny(example.criteria, one)).map(labelOf))],
    errors: verdictReasons.filter(({effect}) => effect === 'inconclusive').map(why => why.message),
  };
}

/**
 * @param {string[]} criteria
 * @param {Finding} finding
 */
function failsAny(criteria, {outcome, wcag}) {
  return outcome === 'failed' && wcag.some(criterion => criteria.includes(criterion));
}

/** @param {Finding} finding */
function labelOf({defect, level, engines}) {
  const tools = new Set(engines.flatMap(({tool, unsure}) => (unsure ? [] : tool)));
  return `\`${defect}\` (${level}; ${[...tools].join(', ')})`;
}

/**
 * A correct example is correct only for its rule, so this may be a true failure of another kind.
 * @param {Result} result
 */
export function failsOwnCriterion({expected, convictions}) {
  return expected !== 'failed' && convictions.length > 0;
}

/** @param {Result} result */
export function isFalseFailure({expected, outcome}) {
  return expected !== 'failed' && outcome === 'failed';
}

/** @param {Result} result */
export function isMissed({expected, outcome}) {
  return expected === 'failed' && outcome !== 'failed' && outcome !== 'cantTell';
}

/** @param {Result[]} results */
function tally(results) {
  const faulty = results.filter(({expected}) => expected === 'failed');
  return {
    examples: results.length,
    faulty: faulty.length,
    failed: faulty.filter(({outcome}) => outcome === 'failed').length,
    cantTell: faulty.filter(({outcome}) => outcome === 'cantTell').length,
    missed: results.filter(isMissed).length,
    falseFailures: results.filter(isFalseFailure).length,
    convicted: results.filter(failsOwnCriterion),
    unscanned: results.filter(({outcome}) => outcome === 'unscanned').length,
    unnamed: [...new Set(faulty.flatMap(({unnamed}) => unnamed))],
  };
}

/** @param {Result[]} results */
export function scoreOf(results) {
  const rules = [...new Map(results.map(({rule, ruleName}) => [rule, ruleName]))].map(
    ([id, name]) => {
      const own = results.filter(({rule}) => rule === id);
      const counts = tally(own);
      const {failed, missed, falseFailures, unnamed} = counts;
      const consistent = failed > 0 && missed + falseFailures + unnamed.length === 0;
      return {id, name, approved: own.some(({approved}) => approved), consistent, ...counts};
    },
  );
  return {rules, ...tally(results)};
}

/** @typedef {ReturnType<typeof scoreOf>} Score */

// Scores as Markdown.
import {isFalseFailure, isMissed} from './score.mjs';

/** @typedef {import('./score.mjs').Score} Score */
/** @typedef {Score['rules'][number]} RuleScore */

/** @param {(string | number)[][]} rows The first is the head. */
function table([head = [], ...body]) {
  return [head, head.map(() => '---'), ...body].map(row => `| ${row.join(' | ')} |`).join('\n');
}

/** @type {Record<string, (score: Score) => string | number>} */
const totals = {
  'Consistent rules': ({rules}) => consistentAmong(rules),
  'Consistent approved rules': ({rules}) => consistentAmong(rules.filter(rule => rule.approved)),
  'Correct examples that were failed': ({falseFailures, examples, faulty}) =>
    `${falseFailures} of ${examples - faulty}`,
  'Correct examples with any failure of their criteria': ({convicted, examples, faulty}) =>
    `${convicted.length} of ${examples - faulty}`,
  'Failed examples that were failed': ({failed, faulty}) =>
    `${failed} of ${faulty} (${((100 * failed) / (faulty || 1)).toFixed(1)}%)`,
  'Failed examples left to a person': ({cantTell}) => cantTell,
  'Examples that could not be scanned': ({unscanned}) => unscanned,
};

/** @param {RuleScore[]} rules */
function consistentAmong(rules) {
  return `${rules.filter(rule => rule.consistent).length} of ${rules.length}`;
}

/** @param {Record<string, Score>} scores By the heading of their column. */
export function totalsTable(scores) {
  const rows = Object.entries(totals).map(([name, of]) => [name, ...Object.values(scores).map(of)]);
  return table([['', ...Object.keys(scores)], ...rows]);
}

/** @param {RuleScore | undefined} rule */
function standingOf(rule) {
  if (!rule) return '';
  const {consistent, failed, cantTell, missed, falseFailures, unnamed} = rule;
  const counts = `${failed} / ${cantTell} / ${missed}`;
  return [
    consistent ? `**consistent** ${counts}` : counts,
    falseFailures > 0 && `${falseFailures} false`,
    unnamed.length > 0 && `lacks ${unnamed.join(' and ')}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * For each rule, how many of its failed examples were failed, left to a person, and missed.
 * @param {Record<string, Score>} scores
 */
export function rulesTable(scores) {
  const columns = Object.values(scores);
  const rows = (columns[0]?.rules ?? [])
    .toSorted((a, b) => Number(b.approved) - Number(a.approved) || a.name.localeCompare(b.name))
    .map(({id, name, approved}) => [
      `\`${id}\``,
      name,
      approved ? 'yes' : '',
      ...columns.map(({rules}) => standingOf(rules.find(rule => rule.id === id))),
    ]);
  return table([['Rule', 'Name', 'Approved', ...Object.keys(scores)], ...rows]);
}

/**
 * The correct examples on which a criterion of their own rule was failed, and by which defects.
 * @param {Record<string, Score>} scores
 */
export function criteriaTable(scores) {
  const columns = Object.values(scores).map(
    ({convicted}) =>
      new Map(convicted.map(one => [`\`${one.rule}\` ${one.title}`, one.convictions.join(', ')])),
  );
  const examples = [...new Set(columns.flatMap(column => [...column.keys()]))].sort();
  const rows = examples.map(name => [name, ...columns.map(column => column.get(name) ?? '')]);
  return rows.length > 0 ? table([['Example', ...Object.keys(scores)], ...rows]) : '';
}

/** @param {import('./score.mjs').Result[]} results */
export function missesList(results) {
  return results
    .filter(result => isFalseFailure(result) || isMissed(result) || result.outcome === 'unscanned')
    .map(({rule, title, path, outcome, by, errors}) =>
      [`- ${rule} ${title}: ${outcome}`, ...by, path, ...errors.slice(0, 1)].join(' '),
    )
    .join('\n');
}

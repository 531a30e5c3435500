// Draws a sample of findings from reports, to check by eye. See docs/accuracy.md.
import {createHash} from 'node:crypto';
import {readFileSync} from 'node:fs';
import {parseArgs} from 'node:util';
import {fail} from './support/project.mjs';

/** @typedef {import('../src/model/report/report.js').Report} Report */

const usage = `Usage: node scripts/sample-findings.mjs REPORT.json… [options]
  --seed TEXT   The same seed draws the same sample from the same findings (default: 1)
  --size N      How many findings to draw (default: 100)
  --doubts      Draws doubts in place of failures, each as likely as any other`;

const {values, positionals} = parseArgs({
  allowPositionals: true,
  options: {
    seed: {type: 'string', default: '1'},
    size: {type: 'string', default: '100'},
    doubts: {type: 'boolean'},
  },
});

/** @param {Report} report */
function candidatesOf({findings, catalog = {}}) {
  return findings
    .filter(
      ({outcome, level}) =>
        outcome === (values.doubts ? 'cantTell' : 'failed') && ['A', 'AA'].includes(level),
    )
    .map(({id, defect, wcag, url, selector, catalogIndex = '', engines}) => ({
      id,
      defect,
      wcag,
      url,
      selector,
      markup: catalog[catalogIndex]?.startTag,
      text: catalog[catalogIndex]?.text,
      engines,
    }));
}

/** @param {{id: string}} finding */
function lotOf({id}) {
  return createHash('sha256').update(`${values.seed} ${id}`).digest().readUInt32BE();
}

/**
 * Of failures, each defect gives one in turn, so that the commonest do not crowd out the rest.
 * @param {ReturnType<typeof candidatesOf>} candidates
 * @param {number} size
 */
function draw(candidates, size) {
  const turns = new Map();
  return candidates
    .map(finding => ({finding, lot: lotOf(finding)}))
    .sort((one, other) => one.lot - other.lot)
    .map(({finding}) => {
      const turn = turns.get(finding.defect) ?? 0;
      turns.set(finding.defect, turn + 1);
      return {finding, turn: values.doubts ? 0 : turn};
    })
    .sort((one, other) => one.turn - other.turn)
    .slice(0, size)
    .map(({finding}) => finding);
}

if (positionals.length === 0 || !/^[1-9]\d*$/.test(values.size)) fail(usage);
const candidates = positionals.flatMap(file => {
  const report = JSON.parse(readFileSync(file, 'utf8'));
  return report.findings ? candidatesOf(report) : fail(`${file} is not a report with findings.`);
});
console.log(JSON.stringify(draw(candidates, Number(values.size)), null, 2));

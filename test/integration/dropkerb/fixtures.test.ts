// In a fixture, data-expect="fail" asks for a failure, "doubt" for a doubt, and "fail/page" for a
// failure with that reason. Any other element, marked "pass" or not, must not be reported.
import {test} from 'vitest';
import {dropkerbRules} from '../../../src/rules/dropkerb/index.js';
import {useOwnEngine} from '../../support/own-engine.js';
import {caseOf, fixtureOf} from '../../support/rule-fixtures.js';
import {instancesOf, testsOf} from '../../support/scan.js';

const {scan, urlOf} = useOwnEngine();

test.concurrent.for(dropkerbRules.map(({id}) => id))(
  '%s reports just what its fixture marks',
  async (id, {expect}) => {
    const {source, marks} = fixtureOf('dropkerb', id);
    const report = await scan({
      url: urlOf(source),
      navigation: {waitUntil: 'load'},
      anyPage: true,
      acts: [{type: 'test', which: 'dropkerb', rules: [id]}],
    });
    const {prevented, error, rulePreventions} = testsOf(report)[0].data;
    expect(prevented ? error : rulePreventions).toBeUndefined();
    const expected = marks.flatMap(({number, words}) =>
      words.filter(word => word !== 'pass').map(word => `case ${number}: ${word}`),
    );
    const found = instancesOf(report).map(({element, outcome, reasonID}) => {
      const word = outcome === 'failed' ? 'fail' : 'doubt';
      return `case ${caseOf(element)}: ${reasonID ? `${word}/${reasonID}` : word}`;
    });
    expect(expected).not.toEqual([]);
    expect(found.sort()).toEqual(expected.sort());
  },
);

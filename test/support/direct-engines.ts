// Runs each engine as its own documentation says, in the page's world, to compare results with.
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {buildSync} from 'esbuild';
import {refinedRuleID} from '../../src/engines/aslint/rule-ids.js';
import {suppliedFiles} from '../../src/model/engines.js';
import {dependencyPath} from '../../src/system/package.js';
import {vendorDir} from './vendor.js';

const pathOf = `const pathOf = node => {
  if (node.nodeType === 9) return pathOf(node.documentElement);
  if (node.nodeType !== 1) return pathOf(node.parentNode);
  const tag = node.tagName.toLowerCase();
  const parent = node.parentNode;
  const twins = [...parent.childNodes].filter(other => other.tagName === node.tagName);
  const step = tag === 'html' || tag === 'body' ? tag : tag + '[' + (twins.indexOf(node) + 1) + ']';
  const frame = parent.defaultView?.frameElement;
  const before = parent.nodeType === 1 ? pathOf(parent)
    : parent.nodeType === 11 ? pathOf(parent.host) + '/#shadow-root'
    : frame ? pathOf(frame) + '/#document' : '';
  return before + '/' + step;
};`;

/** For each engine, its files and the code that runs it. */
const runs = {
  axe: [
    [dependencyPath('axe-core/axe.min.js')],
    `const tags = ['wcag2a', 'wcag2aa', 'wcag2aaa', 'wcag21a', 'wcag21aa', 'wcag21aaa', 'best-practice', 'experimental'];
    const results = await axe.run(document, {runOnly: tags, elementRef: true});
    return [['incomplete', 'cantTell'], ['violations', 'failed']].flatMap(([type, outcome]) =>
      results[type].flatMap(rule => rule.nodes.map(node => [rule.id, outcome, pathOf(node.element)])));`,
  ],
  htmlcs: [
    [dependencyPath('html_codesniffer/build/HTMLCS.js')],
    `await new Promise(done => HTMLCS.process('WCAG2AAA', document, done));
    const distinct = new Map(HTMLCS.getMessages().filter(({type}) => type < 3).map(({type, code, element, msg}) => [
      code + pathOf(element) + msg,
      [(type === 1 ? 'E-' : 'W-') + code, type === 1 ? 'failed' : 'cantTell', pathOf(element)],
    ]));
    return [...distinct.values()];`,
  ],
  ibm: [
    [dependencyPath('accessibility-checker-engine/ace.js')],
    `const {results} = await new ace.Checker().check(document, ['IBM_Accessibility']);
    return results.filter(({value}) => value[1] === 'FAIL').map(({ruleId, node}) => [ruleId, 'failed', pathOf(node)]);`,
  ],
  aslint: [
    [dependencyPath('aslint-testaro/aslint.bundle.js')],
    `aslint.config({context: document.documentElement, includeElementReference: true, asyncRunner: false, watchDomChanges: false});
    const outcomes = {error: 'failed', warning: 'cantTell'};
    return Object.entries((await aslint.run()).rules)
      .filter(([, {status, issueType}]) => status.type === 'error' && outcomes[issueType])
      .flatMap(([id, {issueType, results}]) => results.map(({element, message}) =>
        [id, outcomes[issueType], pathOf(element.reference ?? document), message.actual.description]));`,
  ],
  qualWeb: [
    ['qw-page', 'util', 'act-rules', 'wcag-techniques', 'best-practices'].map(name =>
      dependencyPath(`@qualweb/${name}`),
    ),
    `const options = {exclude: ['QW-WCAG-T16', 'QW-WCAG-T22']};
    const outcomes = {failed: 'failed', warning: 'cantTell'};
    return [ACTRulesRunner, WCAGTechniquesRunner, BestPracticesRunner]
      .map(Runner => new Runner(options, 'en').configure(options).test({sourceHtml: ''}).getReport())
      .flatMap(({assertions}) => Object.values(assertions))
      .flatMap(({code, results}) => results.filter(({verdict}) => outcomes[verdict]).flatMap(({verdict, elements}) =>
        elements.map(({pointer}) => [code, outcomes[verdict], pathOf(document.querySelector(pointer))])));`,
  ],
  ed11y: [
    [join(vendorDir, suppliedFiles.ed11y)],
    `await new Promise(done => {
      document.addEventListener('ed11yResults', done);
      new Ed11y({alertMode: 'headless', cssUrls: [], checkRoots: ':root'});
    });
    return Ed11y.results.map(({test, dismissalKey, element}) => [test, dismissalKey ? 'cantTell' : 'failed', pathOf(element)]);`,
  ],
  pour: [
    [join(vendorDir, suppliedFiles.pour)],
    `const results = await pourEngine.run(document, {});
    return [['incomplete', 'cantTell'], ['violations', 'failed']].flatMap(([type, outcome]) =>
      results[type].flatMap(rule => rule.nodes.map(({target}) => [rule.id, outcome, pathOf(document.querySelector(target[0]))])));`,
  ],
  surea11y: [
    [join(vendorDir, suppliedFiles.surea11y)],
    `return a11ycore.runa11yCoreInPage(location.href, null, {}, null).checksResults
      .filter(({type, outcome}) => type !== 'manual' && /fail|cantTell/.test(outcome))
      .flatMap(({ruleId, outcome, occurrences}) => occurrences.map(({selector, occurrenceOutcome = outcome}) =>
        [ruleId, occurrenceOutcome === 'fail' ? 'failed' : 'cantTell', pathOf(document.querySelector(selector))]));`,
  ],
};

/** The engine's findings on a Playwright page, in the form of `citationsOf`. */
export async function runDirectly(page, engine) {
  if (engine === 'alfa') return runAlfaDirectly(page);
  const [files, run] = runs[engine];
  // A script element would be a change to the page.
  const protocol = await page.context().newCDPSession(page);
  for (const path of files)
    await protocol.send('Runtime.evaluate', {expression: readFileSync(path, 'utf8')});
  const found = await page.evaluate(`(async () => {${pathOf} ${run}})()`);
  return found
    .map(
      ([id, outcome, path, what]) =>
        `0 ${engine} ${what ? refinedRuleID(id, what) : id} ${outcome} ${path}`,
    )
    .sort();
}

const plainAlfa = `
  import {Audit} from '@siteimprove/alfa-act';
  import rules from '@siteimprove/alfa-rules';
  import {Page} from '@siteimprove/alfa-web';
  import {Native} from '@siteimprove/alfa-web/native';
  globalThis.alfaRun = Native.fromDocument(document).then(async json =>
    [...(await Audit.of(Page.from(json).getUnsafe(), rules).evaluate())]
      .filter(({outcome, target}) => /failed|cantTell/.test(outcome) && target.path)
      .map(({rule, outcome, target}) => [rule.uri.replace(/.*-/, ''), outcome, target.path()]));`;

/** Alfa has no browser file. This suits a page without frames or shadow trees. */
async function runAlfaDirectly(page) {
  const stdin = {contents: plainAlfa, resolveDir: import.meta.dirname};
  await page.evaluate(buildSync({stdin, bundle: true, write: false}).outputFiles[0].text);
  const elementPath = path =>
    path.replace(/\/(text\(\)|@).*|(?<=\/html|\/body)\[1\]/g, '').replace(/^\/?$/, '/html');
  return (await page.evaluate('alfaRun'))
    .map(([rule, outcome, path]) => `0 alfa ${rule} ${outcome} ${elementPath(path)}`)
    .sort();
}

// Runs each engine as its own documentation says, in the page's world, to compare results with.
import {readFileSync} from 'node:fs';
import {buildSync} from 'esbuild';
import {dependencyPath} from '../../src/system/package.js';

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

const runs = {
  axe: [
    'axe-core/axe.min.js',
    `const tags = ['wcag2a', 'wcag2aa', 'wcag2aaa', 'wcag21a', 'wcag21aa', 'wcag21aaa', 'best-practice', 'experimental'];
    const results = await axe.run(document, {runOnly: tags, elementRef: true});
    return [['incomplete', 'cantTell'], ['violations', 'failed']].flatMap(([type, outcome]) =>
      results[type].flatMap(rule => rule.nodes.map(node => [rule.id, outcome, pathOf(node.element)])));`,
  ],
  htmlcs: [
    'html_codesniffer/build/HTMLCS.js',
    `await new Promise(done => HTMLCS.process('WCAG2AAA', document, done));
    const distinct = new Map(HTMLCS.getMessages().filter(({type}) => type < 3).map(({type, code, element, msg}) => [
      code + pathOf(element) + msg,
      [(type === 1 ? 'E-' : 'W-') + code, type === 1 ? 'failed' : 'cantTell', pathOf(element)],
    ]));
    return [...distinct.values()];`,
  ],
  ibm: [
    'accessibility-checker-engine/ace.js',
    `const {results} = await new ace.Checker().check(document, ['IBM_Accessibility']);
    return results.filter(({value}) => value[1] === 'FAIL').map(({ruleId, node}) => [ruleId, 'failed', pathOf(node)]);`,
  ],
};

export const directEngines = Object.keys(runs);

/** The engine's findings on a Playwright page, in the form of `citationsOf`. */
export async function runDirectly(page, engine) {
  const [file, run] = runs[engine];
  await page.evaluate(
    `${readFileSync(dependencyPath(file), 'utf8')}; globalThis.ace ??= typeof ace === 'object' ? ace : null; 0`,
  );
  const found = await page.evaluate(`(async () => {${pathOf} ${run}})()`);
  return found.map(line => `0 ${engine} ${line.join(' ')}`).sort();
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

/** The same for Alfa, which has no browser file, on a page without frames or shadow trees. */
export async function runAlfaDirectly(page) {
  const stdin = {contents: plainAlfa, resolveDir: import.meta.dirname};
  await page.evaluate(buildSync({stdin, bundle: true, write: false}).outputFiles[0].text);
  const elementPath = path =>
    path.replace(/\/(text\(\)|@).*|(?<=\/html|\/body)\[1\]/g, '').replace(/^\/?$/, '/html');
  return (await page.evaluate('alfaRun'))
    .map(([rule, outcome, path]) => `0 alfa ${rule} ${outcome} ${elementPath(path)}`)
    .sort();
}

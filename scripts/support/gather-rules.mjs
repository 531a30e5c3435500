// Lists the rules' folders in src/rules/generated, so that no one edits an index by hand.
import {existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {fail, root} from './project.mjs';

const folder = 'src/rules';
const defects = join(root, 'src/defects');
const defectNames = readdirSync(defects)
  .filter(name => name.endsWith('.json'))
  .flatMap(name => Object.keys(readJson(join(defects, name))));

export function gatherRules() {
  mkdirSync(`${folder}/generated`, {recursive: true});
  for (const engine of ['dropkerb', 'testaro']) {
    const ids = ruleIdsOf(engine);
    // As a literal, so that the compiler checks each property.
    const metadata = ids.map(id => `'${id}': ${JSON.stringify(metadataOf(engine, id))},`);
    write(`${engine}-metadata.ts`, [
      "import type {RuleMetadata} from '../metadata.js';",
      'export const metadata: Record<string, RuleMetadata> = {',
      ...metadata,
      '};',
    ]);
    const steps = modulesOf(engine, ids, 'steps');
    write(`${engine}-steps.ts`, [
      "import type {RuleSteps} from '../steps.js';",
      ...steps.map(({name, path}) => `import ${name} from '${path}';`),
      `export const steps: Record<string, RuleSteps> = {${steps.map(({entry}) => entry)}};`,
    ]);
    const checks = modulesOf(engine, ids, 'check.page');
    write(`${engine}.page.ts`, [
      "import {scriptOf} from '../script.page.js';",
      ...checks.map(({name, path}) => `import * as ${name} from '${path}';`),
      `export default scriptOf({${checks.map(({entry}) => entry)}});`,
    ]);
  }
}

/** @param {string} engine */
function ruleIdsOf(engine) {
  const ids = readdirSync(`${folder}/${engine}`, {withFileTypes: true})
    .filter(entry => entry.isDirectory() && entry.name !== 'shared')
    .map(({name}) => name);
  for (const id of ids) {
    const files = readdirSync(`${folder}/${engine}/${id}`);
    const lacking = [['rule.json'], ['check.page.ts', 'steps.ts'], ['fixture.html']].find(
      choices => !choices.some(file => files.includes(file)),
    );
    if (lacking) fail(`The rule in ${folder}/${engine}/${id} lacks its ${lacking.join(' or ')}.`);
  }
  return ids.sort();
}

/** @param {string} engine @param {string} id */
function metadataOf(engine, id) {
  const path = `${folder}/${engine}/${id}/rule.json`;
  // Some of Testaro's rules only gather data, and have no defect.
  const rule = {...(engine === 'dropkerb' && {defect: id}), ...readJson(path)};
  if (rule.defect && !defectNames.includes(rule.defect))
    fail(`${path} needs a "defect" from src/defects, which has none named "${rule.defect}".`);
  return rule;
}

/** @param {string} path */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    return fail(`${path} is not valid JSON: ${error}`);
  }
}

/** @param {string} engine @param {string[]} ids @param {string} file */
function modulesOf(engine, ids, file) {
  return ids
    .filter(id => existsSync(`${folder}/${engine}/${id}/${file}.ts`))
    .map((id, at) => ({
      name: `rule${at}`,
      path: `../${engine}/${id}/${file}.js`,
      entry: `'${id}': rule${at}`,
    }));
}

/** @param {string} name @param {string[]} lines */
function write(name, lines) {
  const head = '// The build writes this file, from the folders of the rules.';
  writeFileSync(`${folder}/generated/${name}`, `${[head, ...lines].join('\n')}\n`);
}

// Lists the rules' folders in src/rules/generated, so that no one edits an index by hand.
import {existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync} from 'node:fs';
import {fail} from './project.mjs';

const folder = 'src/rules';

export function gatherRules() {
  mkdirSync(`${folder}/generated`, {recursive: true});
  for (const engine of ['dropkerb', 'testaro']) {
    const ids = ruleIdsOf(engine);
    // As a literal, so that the compiler checks each property and the name of each defect.
    const metadata = ids.map(
      id => `'${id}': ${metadataOf(`${folder}/${engine}/${id}/rule.json`)},`,
    );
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

/** @param {string} path */
function metadataOf(path) {
  try {
    return JSON.stringify(JSON.parse(readFileSync(path, 'utf8')));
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

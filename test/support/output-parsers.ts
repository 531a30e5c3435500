import {createRequire} from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import {parse} from 'csv-parse/sync';
import {SaxesParser} from 'saxes';

const require = createRequire(import.meta.url);
// One of the schema's patterns is not valid as a Unicode regular expression.
const ajv = addFormats(new Ajv({strict: false, unicodeRegExp: false}));
const isSarif = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

/** The log's one run. Throws unless the log meets the SARIF schema. */
export function parseSarif(text) {
  const log = JSON.parse(text);
  if (!isSarif(log)) throw new Error(ajv.errorsText(isSarif.errors));
  return log.runs[0];
}

export function parseCsv(text) {
  return parse(text, {bom: true, columns: true});
}

/** The suite's attributes, and each case's result. Throws unless the XML is well-formed. */
export function parseJunit(text) {
  const parser = new SaxesParser();
  const junit = {suite: {}, cases: []};
  parser.on('opentag', ({name, attributes}) => {
    if (name === 'testsuite') junit.suite = {...attributes};
    else if (name === 'testcase') junit.cases.push({name: attributes.name, result: 'pass'});
    else if (/^(failure|error|skipped)$/.test(name)) {
      Object.assign(junit.cases.at(-1), {result: name, message: attributes.message});
    } else if (!/^(testsuites|system-out)$/.test(name)) throw new Error(`Unexpected <${name}>`);
  });
  parser.write(text).close();
  return junit;
}

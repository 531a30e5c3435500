import * as z from 'zod';
import {givenTwice} from './parse.js';
import type {Diagnostics, Path} from './problem.js';
import {isOptional, isStrict, resolve, type Schema, unwrap, wordsOf} from './schema-walk.js';
import {fold, respell} from './spelling.js';
import {admitUnknown} from './unknown-keys.js';
import {isObject, type JsonObject} from './values.js';

/**
 * Copies a value in the spelling that its schema expects: keys and listed values in their proper
 * case, and no optional property that was left blank. What is still wrong is for the schema to say.
 */
export function tidy(declared: Schema, value: unknown, path: Path, found: Diagnostics): unknown {
  const schema = resolve(declared, value);
  if (schema instanceof z.ZodObject && isObject(value)) {
    return tidyObject(schema, value, path, found);
  }
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => tidy(schema.element, item, [...path, index], found));
  }
  return typeof value === 'string' ? tidyText(schema, value) : value;
}

// Not 2.500, which is two and a half to some people and thousands to others.
const plainNumber = /^(?![1-9]\d{0,2}\.\d{3}$)-?\d+(\.\d+)?$/;

/** Forms, spreadsheets and shell scripts put quotes around numbers and booleans too. */
function tidyText(schema: Schema, text: string): unknown {
  const word = fold(text);
  const options = schema instanceof z.ZodUnion ? schema.options : [schema];
  const takesBoolean = options.some(option => option instanceof z.ZodBoolean);
  if (takesBoolean && ['true', 'false'].includes(word)) return word === 'true';
  if (schema instanceof z.ZodNumber && plainNumber.test(word)) return Number(word);
  return respell(text, wordsOf(schema)) ?? text;
}

function tidyObject(
  schema: z.ZodObject,
  object: JsonObject,
  path: Path,
  found: Diagnostics,
): JsonObject {
  const known = Object.keys(schema.shape);
  const strict = isStrict(schema);
  const seen = new Set<string>();
  const tidied: JsonObject = {};
  for (const [written, value] of Object.entries(object)) {
    const key = respell(written, known);
    if (key === undefined) {
      const property = {parent: path, key: written, value, known, strict};
      if (admitUnknown(property, found)) tidied[written] = value;
    } else if (seen.has(key)) {
      found.problems.push(givenTwice([...path, key]));
    } else {
      seen.add(key);
      if (isBlank(schema, key, value)) continue;
      tidied[key] = tidy(schema.shape[key], value, [...path, key], found);
    }
  }
  return tidied;
}

/** Testaro lets any falsy value stand for an optional property that is left out. */
function isBlank(parent: z.ZodObject, key: string, value: unknown): boolean {
  const schema: Schema = parent.shape[key];
  if (key === 'rules' && Array.isArray(value)) return value.length === 0;
  if (value || !isOptional(schema) || z.safeParse(schema, value).success) return false;
  // Among the checks, `false` may be meant as "off", which the default is not.
  return value === null || !(isStrict(parent) || isStrict(unwrap(schema)));
}

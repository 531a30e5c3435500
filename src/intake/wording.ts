import * as z from 'zod';
import {limits} from '../model/limits.js';
import {grouped} from '../model/wording.js';
import {nameOf, type Path, type Problem, problemAt} from './problem.js';
import {choicesOf, resolve, type Schema, schemaAt, unwrap, wordsOf} from './schema-walk.js';
import {fold, listChoices, nearest} from './spelling.js';
import {didYouMean} from './unknown-keys.js';
import {valueAt} from './values.js';

/** Puts what zod found wrong with `root` into plain words, each with its fix. */
export function explainIssues(
  schema: Schema,
  root: unknown,
  issues: z.core.$ZodIssue[],
): Problem[] {
  const explain = (issue: z.core.$ZodIssue, prefix: Path): Problem[] => {
    const path = [...prefix, ...(issue.path as Path)];
    if (issue.code === 'custom') return [problemAt(path, issue.message, issue.params?.fix)];
    const value = valueAt(root, ...path);
    const declared = schemaAt(schema, root, path);
    const option = resolve(declared, value);
    if (issue.code === 'invalid_union' && issue.errors.length > 0 && option !== unwrap(declared)) {
      const within = z.safeParse(option, value).error?.issues ?? [];
      return within.flatMap(inner => explain(inner, path));
    }
    return [value === undefined ? missing(path, declared) : wrong(path, declared, value)];
  };
  return issues.flatMap(issue => explain(issue, []));
}

function missing(path: Path, declared: Schema): Problem {
  const help = z.globalRegistry.get(declared)?.description;
  const fix = `Add "${path.at(-1)}" with ${expectation(resolve(declared, undefined))}.`;
  return problemAt(path, 'is missing', help ? `${fix} ${help}` : fix);
}

function wrong(path: Path, declared: Schema, value: unknown): Problem {
  const schema = resolve(declared, value);
  const particular = particularFault(path, value);
  if (particular) return particular;
  const word = typeof value === 'string' && wordsOf(schema).length > 0 ? value : undefined;
  const meant = word && path[0] !== 'auth' && nearest(word, wordsOf(schema));
  // Only a slip of a listed word is quoted: any other text might be a password in the wrong place.
  if (meant) return problemAt(path, `cannot be ${JSON.stringify(word)}`, didYouMean(meant));
  const fix = quickFix(schema, value) ?? `Write ${expectation(schema)}.`;
  return problemAt(
    path,
    word ? 'is not one of the known values' : `cannot be ${kindOf(value)}`,
    fix,
  );
}

/** Mistakes for which the general wording would mislead. */
function particularFault(path: Path, value: unknown): Problem | undefined {
  const name = nameOf(path);
  if (name === 'auth.storageState' && typeof value === 'string') {
    return problemAt(path, 'cannot be a path or other text', "Paste the file's content here.");
  }
  const kind = name.startsWith('login.acts[') && path.at(-1) === 'type' && fold(String(value));
  if (kind && ['test', 'checkpoint', 'visual', 'shoot', 'next'].includes(kind)) {
    return problemAt(
      path,
      `cannot be "${kind}" in a login`,
      'Move the act to the "acts" of the job.',
    );
  }
  if (!Array.isArray(value) || name !== 'urls' || value.length <= limits.pages) return undefined;
  return problemAt(path, `has more than ${grouped(limits.pages)} pages`, 'Split the job.');
}

function quickFix(schema: Schema, value: unknown): string | undefined {
  const fits = (other: unknown): boolean => z.safeParse(schema, other).success;
  if (typeof value === 'number' && fits(String(value))) return 'Put it in double quotes.';
  return value && fits([value]) ? 'Put it in square brackets, as a list of one.' : undefined;
}

function kindOf(value: unknown): string {
  if (value === '') return 'empty';
  if (typeof value === 'string') return 'this text';
  if (typeof value === 'number') return 'this number';
  if (Array.isArray(value)) return value.length > 0 ? 'a list' : 'an empty list';
  return value !== null && typeof value === 'object' ? 'an object' : String(value);
}

function expectation(schema: Schema): string {
  if (schema instanceof z.ZodUnion) return schema.options.map(expectation).join(', or ');
  if (choicesOf(schema).length > 0) return listChoices(choicesOf(schema));
  if (schema instanceof z.ZodNumber) return numberExpectation(schema);
  if (schema instanceof z.ZodBoolean) return 'true or false';
  if (schema instanceof z.ZodString) return 'a text in double quotes';
  if (!(schema instanceof z.ZodArray)) return 'an object in curly brackets';
  const items = choicesOf(schema.element);
  return `a list in square brackets${items.length > 0 ? ` of ${listChoices(items)}` : ''}`;
}

function numberExpectation(schema: z.ZodNumber): string {
  const {type, minimum, exclusiveMinimum, maximum} = z.toJSONSchema(schema);
  const bounds = Object.entries({'at least': minimum, above: exclusiveMinimum, 'at most': maximum})
    .filter(([, bound]) => Math.abs(Number(bound)) < Number.MAX_SAFE_INTEGER)
    .map(([words, bound]) => `${words} ${bound}`);
  const noun = type === 'integer' ? 'a whole number' : 'a number';
  return bounds.length > 0 ? `${noun} that is ${bounds.join(' and ')}` : noun;
}

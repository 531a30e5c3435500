// Reads the zod definitions, so that tidying and wording need no second list of properties.

import * as z from 'zod';
import {getOrInsert} from '../model/collections.js';
import type {Path} from './problem.js';
import {fold, respell} from './spelling.js';
import {isObject, valueAt} from './values.js';

export type Schema = z.core.$ZodType;

/** The schema under any `optional` or default. */
export function unwrap(schema: Schema): Schema {
  const isWrapper =
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault;
  return isWrapper ? unwrap(schema.unwrap()) : schema;
}

export function isOptional(schema: Schema): boolean {
  return unwrap(schema) !== schema;
}

export function isStrict(schema: Schema): boolean {
  return schema instanceof z.ZodObject && schema.def.catchall instanceof z.ZodNever;
}

/** The values that a schema lists, as an enum does. */
export function choicesOf(schema: Schema): unknown[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(choicesOf);
  if (schema instanceof z.ZodEnum) return schema.options;
  return schema instanceof z.ZodLiteral ? [...schema.values] : [];
}

export function wordsOf(schema: Schema): string[] {
  return choicesOf(schema).filter(choice => typeof choice === 'string');
}

/** The schema that governs a value: of a union, the option that the value is trying to be. */
export function resolve(wrapped: Schema, value: unknown): Schema {
  const schema = unwrap(wrapped);
  if (schema instanceof z.ZodDiscriminatedUnion) return resolveKind(schema, value);
  if (!(schema instanceof z.ZodUnion)) return schema;
  const kind = Array.isArray(value) ? z.ZodArray : isObject(value) && z.ZodObject;
  return schema.options.find(option => kind && option instanceof kind) ?? schema;
}

function resolveKind(union: z.ZodDiscriminatedUnion, value: unknown): Schema {
  const {discriminator} = union.def;
  const entries = isObject(value) ? Object.entries(value) : [];
  const given = String(entries.find(([key]) => fold(key) === discriminator)?.[1]);
  const option = union.options.find(each => respell(given, kindsOf(each, discriminator)));
  return option ? resolve(option, value) : unknownKindOf(union);
}

/** A schema is slow to make, and a job may have thousands of mistyped acts. */
const unknownKinds = new Map<Schema, Schema>();

/** All that is known of an object whose kind is missing or mistyped. */
function unknownKindOf(union: z.ZodDiscriminatedUnion): Schema {
  const {discriminator} = union.def;
  return getOrInsert(unknownKinds, union, () =>
    z.looseObject({[discriminator]: z.enum(kindsOf(union, discriminator))}),
  );
}

function kindsOf(schema: Schema, discriminator: string): string[] {
  if (!(schema instanceof z.ZodUnion)) return wordsOf(childOf(schema, discriminator));
  return schema.options.flatMap(option => kindsOf(option, discriminator));
}

/** The schema that is declared for the value at a path inside `value`. */
export function schemaAt(schema: Schema, value: unknown, [step, ...rest]: Path): Schema {
  if (step === undefined) return schema;
  return schemaAt(childOf(resolve(schema, value), step), valueAt(value, step), rest);
}

function childOf(schema: Schema, step: string | number): Schema {
  if (schema instanceof z.ZodArray) return schema.element;
  if (schema instanceof z.ZodRecord) return schema.valueType;
  return (schema as z.ZodObject).shape[step];
}

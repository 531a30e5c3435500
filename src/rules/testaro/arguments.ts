import * as z from 'zod';
import {Fault} from '../../model/errors.js';

interface Signature {
  schema: z.ZodType<unknown[]>;
  /** What the arguments are, in order. */
  usage: string;
  example: unknown[];
}

export const menuMoves = ['Home', 'End', '+', '-'] as const;

const detailLevel = z.int().min(0).max(3).nullish();
const text = z.string().nullish();
const phrases = z.array(z.string().trim().min(1).toLowerCase()).default([]);
const phraseLists = z.strictObject({
  email: phrases,
  name: phrases,
  given: phrases,
  family: phrases,
});

/** The rules that take arguments. The others ignore any. */
export const signatures: Record<string, Signature> = {
  attVal: {
    schema: z.tuple([z.string().min(1), z.boolean(), z.array(z.string())]),
    usage:
      "an attribute's name; true if the values are the allowed ones, false if the forbidden ones; the values",
    example: ['lang', true, ['en', 'fr']],
  },
  autocomplete: {
    schema: z.tuple([phraseLists.nullish()]),
    usage: 'the phrases that mark each kind of field, in place of all the English ones',
    example: [{email: ['courriel'], name: ['nom complet'], given: ['prénom'], family: ['nom']}],
  },
  buttonMenu: {
    schema: z.tuple([z.array(z.enum(menuMoves)).nullish()]),
    usage: 'the keys to try, of Home, End, + (the forward arrow) and - (the backward one)',
    example: [['+', 'End', '+']],
  },
  elements: {
    schema: z.tuple([detailLevel, text, z.boolean().nullish(), text]),
    usage:
      'a detail level from 0 to 3; a tag name; true for only shown elements; the inside of a CSS attribute selector',
    example: [1, 'input', true, 'type=radio'],
  },
  textNodes: {
    schema: z.tuple([detailLevel, text]),
    usage: 'a detail level from 0 to 3; the text to look for',
    example: [1, 'Sign in'],
  },
};

export function checkArguments(id: string, given: unknown[] = []): unknown[] {
  const signature = signatures[id];
  if (!signature) return [];
  const {data} = signature.schema.safeParse(given);
  if (data) return data;
  const example = `"args": {"${id}": ${JSON.stringify(signature.example)}}`;
  throw new Fault(
    'prevented',
    `The arguments of ${id} must be: ${signature.usage}. Example: ${example}`,
  );
}

import {z} from 'zod';
import type {RuleSteps} from '../../steps.js';

const phrases = z.array(z.string().trim().min(1).toLowerCase()).default([]);
const phraseLists = z.strictObject({
  email: phrases,
  name: phrases,
  given: phrases,
  family: phrases,
});

export default {
  arguments: {
    schema: z.tuple([phraseLists.nullish()]),
    usage: 'the phrases that mark each kind of field, in place of all the English ones',
    example: [{email: ['courriel'], name: ['nom complet'], given: ['prénom'], family: ['nom']}],
  },
} satisfies RuleSteps;

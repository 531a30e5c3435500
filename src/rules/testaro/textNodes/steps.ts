import {z} from 'zod';
import type {RuleSteps} from '../../steps.js';

export default {
  arguments: {
    schema: z.tuple([z.int().min(0).max(3).nullish(), z.string().nullish()]),
    usage: 'a detail level from 0 to 3; the text to look for',
    example: [1, 'Sign in'],
  },
} satisfies RuleSteps;

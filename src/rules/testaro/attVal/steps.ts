import {z} from 'zod';
import type {RuleSteps} from '../../steps.js';

export default {
  arguments: {
    schema: z.tuple([z.string().min(1), z.boolean(), z.array(z.string())]),
    usage:
      "an attribute's name; true if the values are the allowed ones, false if the forbidden ones; the values",
    example: ['lang', true, ['en', 'fr']],
  },
} satisfies RuleSteps;

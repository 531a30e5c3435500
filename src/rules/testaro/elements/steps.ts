import {z} from 'zod';
import type {RuleSteps} from '../../steps.js';

export default {
  arguments: {
    schema: z.tuple([
      z.int().min(0).max(3).nullish(),
      z.string().nullish(),
      z.boolean().nullish(),
      z.string().nullish(),
    ]),
    usage:
      'a detail level from 0 to 3; a tag name; true for only shown elements; the inside of a CSS attribute selector',
    example: [1, 'input', true, 'type=radio'],
  },
} satisfies RuleSteps;

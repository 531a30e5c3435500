import {z} from 'zod';
import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An attribute has a value that the act does not allow.',
  defect: 'attribute-value',
  optional: true,
  local: true,
  arguments: {
    schema: z.tuple([z.string().min(1), z.boolean(), z.array(z.string())]),
    usage:
      "an attribute's name; true if the values are the allowed ones, false if the forbidden ones; the values",
    example: ['lang', true, ['en', 'fr']],
  },
} satisfies RuleMetadata;

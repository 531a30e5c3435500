import {z} from 'zod';
import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Counts, and on request describes, the text nodes that contain a text.',
  optional: true,
  limitSeconds: 10,
  arguments: {
    schema: z.tuple([z.int().min(0).max(3).nullish(), z.string().nullish()]),
    usage: 'a detail level from 0 to 3; the text to look for',
    example: [1, 'Sign in'],
  },
} satisfies RuleMetadata;

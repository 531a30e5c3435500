import {z} from 'zod';
import type {RuleMetadata} from '../../metadata.js';

export const menuMoves = ['Home', 'End', '+', '-'] as const;

export default {
  summary: 'A menu button controls no single menu, or its menu answers a key wrongly.',
  defect: 'keyboard-pattern',
  relatedCriteria: ['2.1.1'],
  limitSeconds: 15,
  arguments: {
    schema: z.tuple([z.array(z.enum(menuMoves)).nullish()]),
    usage: 'the keys to try, of Home, End, + (the forward arrow) and - (the backward one)',
    example: [['+', 'End', '+']],
  },
} satisfies RuleMetadata;

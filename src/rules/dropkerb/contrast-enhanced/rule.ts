import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'A letter has less than 7:1 contrast with the pixels around it, or 4.5:1 if it is large.',
  defect: 'contrast-enhanced',
  act: ['09o5cg'],
  limitSeconds: 60,
  reasons: {inherited: {defect: 'contrast-enhanced', act: ['09o5cg'], inherited: true}},
} satisfies RuleMetadata;

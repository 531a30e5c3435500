import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'A letter has less than 4.5:1 contrast with the pixels around it, or 3:1 if it is large.',
  defect: 'contrast',
  act: ['afw4f7'],
  limitSeconds: 60,
  reasons: {inherited: {defect: 'contrast', act: ['afw4f7'], inherited: true}},
} satisfies RuleMetadata;

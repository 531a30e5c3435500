import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The image shows words that could be real text.',
  defect: 'image-of-text',
  act: ['0va7u6'],
  severities: [1],
  slow: true,
  limitSeconds: 30,
  partial: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A start tag in the served HTML repeats an attribute.',
  defect: 'markup-invalid',
  relatedCriteria: ['4.1.1'],
} satisfies RuleMetadata;

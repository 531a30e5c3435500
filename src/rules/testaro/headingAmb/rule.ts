import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A heading has the same text as the sibling heading of its level before it.',
  defect: 'heading-repeated',
  relatedCriteria: ['2.4.6'],
  severities: [1],
} satisfies RuleMetadata;

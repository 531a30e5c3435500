import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An element takes focus but is not operable (2), or is operable but takes no focus (3).',
  defect: 'focus-operability',
  relatedCriteria: ['2.1.1'],
  severities: [2, 3],
} satisfies RuleMetadata;

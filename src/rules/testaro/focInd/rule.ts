import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Focus is not shown by a solid outline of at least 2 px that is absent before.',
  defect: 'focus-unseen',
  unreliable: true,
  relatedCriteria: ['2.4.13'],
  severities: [1],
  limitSeconds: 10,
} satisfies RuleMetadata;

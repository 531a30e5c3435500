import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A role attribute gives a role that an HTML element has natively.',
  defect: 'role-native',
  relatedCriteria: ['4.1.2'],
  severities: [0],
  limitSeconds: 20,
} satisfies RuleMetadata;

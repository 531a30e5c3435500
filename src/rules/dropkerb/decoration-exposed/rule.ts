import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element is marked as decorative, but takes focus or has a global ARIA attribute.',
  defect: 'role-presentation-conflict',
  act: ['46ca7f'],
  slow: true,
} satisfies RuleMetadata;

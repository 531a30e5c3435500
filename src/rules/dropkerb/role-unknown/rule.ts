import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'No word of the role attribute is a role.',
  defect: 'role-invalid',
  act: ['674b10'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An element with the option role has no aria-selected.',
  defect: 'option-state',
  relatedCriteria: ['4.1.2'],
  severities: [1],
  local: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An input has a placeholder and no accessible name.',
  defect: 'label-placeholder',
  unreliable: true,
  relatedCriteria: ['4.1.2'],
  local: true,
} satisfies RuleMetadata;

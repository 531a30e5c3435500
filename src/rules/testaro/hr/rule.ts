import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An hr element divides the content.',
  defect: 'separator',
  relatedCriteria: ['1.3.1'],
  severities: [0],
  local: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A caption is not the first child of a table.',
  defect: 'table-caption',
  relatedCriteria: ['1.3.1'],
  severities: [3],
  local: true,
} satisfies RuleMetadata;

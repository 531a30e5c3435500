import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A table seems to be used for layout, not for data.',
  defect: 'table-for-layout',
  relatedCriteria: ['1.3.1'],
  local: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'No cell of the table is assigned to this header.',
  defect: 'table-header-unused',
  act: ['d0f69e'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Two br elements in a row stand in for a paragraph.',
  defect: 'paragraph-unmarked',
  relatedCriteria: ['1.3.1'],
  severities: [0],
  local: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "An input's list attribute names no datalist.",
  defect: 'datalist',
  unreliable: true,
  relatedCriteria: ['1.3.1'],
  severities: [3],
  local: true,
} satisfies RuleMetadata;

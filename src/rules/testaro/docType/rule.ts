import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The document has no HTML doctype.',
  defect: 'doctype',
  severities: [3],
  neverSummarised: true,
} satisfies RuleMetadata;

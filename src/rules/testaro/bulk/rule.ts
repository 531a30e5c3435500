import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The page shows 200 or more elements.',
  defect: 'page-bulk',
  severities: [0, 1, 2, 3],
  neverSummarised: true,
} satisfies RuleMetadata;

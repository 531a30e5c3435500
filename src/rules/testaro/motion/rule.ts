import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The page changes its look by itself.',
  defect: 'content-moving',
  unreliable: true,
  severities: [0, 1, 2, 3],
  neverSummarised: true,
  limitSeconds: 30,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Nothing on the page is shown.',
  defect: 'page-blank',
  severities: [3],
  neverSummarised: true,
} satisfies RuleMetadata;

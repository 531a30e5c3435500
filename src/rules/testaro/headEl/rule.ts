import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The head holds elements that do not belong there.',
  defect: 'markup-invalid',
  neverSummarised: true,
} satisfies RuleMetadata;

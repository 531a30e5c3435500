import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An element has a z-index other than auto or 0.',
  defect: 'z-index',
  severities: [0],
  local: true,
} satisfies RuleMetadata;

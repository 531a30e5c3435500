import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An element has a title attribute, which keyboard and touch users do not see.',
  defect: 'title-attribute',
  severities: [0],
  local: true,
} satisfies RuleMetadata;

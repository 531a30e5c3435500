import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link among other text is not underlined.',
  defect: 'link-colour-only',
  unreliable: true,
  severities: [1],
  local: true,
} satisfies RuleMetadata;

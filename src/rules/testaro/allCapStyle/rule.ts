import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A style turns the text into capitals.',
  defect: 'text-styled',
  severities: [0],
  optional: true,
  local: true,
} satisfies RuleMetadata;

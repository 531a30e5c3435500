import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A text of 40 or more characters is all italic or oblique.',
  defect: 'text-styled',
  severities: [0],
  local: true,
} satisfies RuleMetadata;

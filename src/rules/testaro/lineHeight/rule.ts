import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The line height is less than 1.5 times the font size.',
  defect: 'text-lines-tight',
  unreliable: true,
  severities: [1],
  local: true,
} satisfies RuleMetadata;

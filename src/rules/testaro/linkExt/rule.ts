import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link opens a new window or tab.',
  defect: 'link-new-window',
  unreliable: true,
  severities: [0],
  local: true,
} satisfies RuleMetadata;

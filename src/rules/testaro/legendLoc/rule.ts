import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A legend is not the first child of a fieldset.',
  defect: 'group-name',
  unreliable: true,
  severities: [3],
  local: true,
} satisfies RuleMetadata;

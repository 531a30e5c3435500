import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link, button, input or list is inside a link or button.',
  defect: 'controls-nested',
  unreliable: true,
  local: true,
} satisfies RuleMetadata;

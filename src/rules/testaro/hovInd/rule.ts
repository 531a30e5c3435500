import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Under the pointer, an element has an unusual cursor (2) or no look of its own (1).',
  defect: 'hover-indicator',
  severities: [1, 2],
  limitSeconds: 10,
} satisfies RuleMetadata;

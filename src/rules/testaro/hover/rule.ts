import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Hovering over the element shows or hides content near it.',
  defect: 'hover-content',
  unreliable: true,
  severities: [0],
  limitSeconds: 20,
} satisfies RuleMetadata;

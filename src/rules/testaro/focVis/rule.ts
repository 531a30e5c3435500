import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'A link that has focus lies above or to the left of the viewport.',
  defect: 'focus-off-screen',
  unreliable: true,
  limitSeconds: 10,
} satisfies RuleMetadata;

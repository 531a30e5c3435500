import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'No standard key takes the focus out of here, and the page names no other that does.',
  defect: 'focus-trapped',
  act: ['80af7b', 'a1b64e', 'ebe86a'],
  severities: [3],
  slow: true,
  limitSeconds: 90,
  partial: true,
  reasons: {advised: {defect: 'focus-held', act: ['a1b64e']}},
} satisfies RuleMetadata;

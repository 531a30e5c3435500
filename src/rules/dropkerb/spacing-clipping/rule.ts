import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'With wider spacing of lines, words and letters, the element cuts off some of its text.',
  defect: 'text-clipped-spaced',
  slow: true,
  limitSeconds: 20,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'At 200% zoom (a window of 640 by 512 px), the element cuts off some of its text.',
  defect: 'text-clipped',
  act: ['59br37'],
  slow: true,
  limitSeconds: 20,
} satisfies RuleMetadata;

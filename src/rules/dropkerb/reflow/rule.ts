import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: "In a window 320 px wide, the element's text can be read only by scrolling sideways.",
  defect: 'content-overflowing',
  slow: true,
  limitSeconds: 20,
  partial: true,
} satisfies RuleMetadata;

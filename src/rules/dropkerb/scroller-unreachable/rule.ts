import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element scrolls, and neither it nor anything in it can be reached with Tab.',
  defect: 'keyboard-scroll',
  act: ['0ssw9k'],
  slow: true,
} satisfies RuleMetadata;

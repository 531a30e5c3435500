import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Tab stops in content that is hidden from screen readers, and the focus stays there.',
  defect: 'hidden-focusable',
  act: ['6cfa84'],
  slow: true,
  limitSeconds: 40,
} satisfies RuleMetadata;

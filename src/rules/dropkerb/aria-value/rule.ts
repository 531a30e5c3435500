import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An ARIA attribute has a value that its type does not allow.',
  defect: 'aria-value',
  act: ['6a7281'],
  slow: true,
} satisfies RuleMetadata;

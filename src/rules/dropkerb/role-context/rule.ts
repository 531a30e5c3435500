import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element is not owned by a role that its own role requires.',
  defect: 'aria-parent',
  act: ['ff89c9'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The element lacks an ARIA attribute that its role requires.',
  defect: 'aria-missing',
  act: ['4e8ab6'],
  slow: true,
} satisfies RuleMetadata;

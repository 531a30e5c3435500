import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'An aria- attribute is not defined in WAI-ARIA.',
  defect: 'aria-unknown',
  act: ['5f99a7'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The menu item has no accessible name.',
  defect: 'control-name',
  act: ['m6b1q3'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The heading has no accessible name.',
  defect: 'heading-empty',
  act: ['ffd0e9'],
  slow: true,
} satisfies RuleMetadata;

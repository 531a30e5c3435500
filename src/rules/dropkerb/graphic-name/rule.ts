import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The graphic has no accessible name.',
  defect: 'image-name',
  act: ['7d6734'],
  slow: true,
} satisfies RuleMetadata;

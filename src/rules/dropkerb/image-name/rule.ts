import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The image has no accessible name.',
  defect: 'image-name',
  act: ['23a2a8'],
  slow: true,
} satisfies RuleMetadata;

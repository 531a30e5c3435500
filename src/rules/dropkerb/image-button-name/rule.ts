import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The image button has no accessible name.',
  defect: 'image-button-name',
  act: ['59796f'],
  slow: true,
} satisfies RuleMetadata;

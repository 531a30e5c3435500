import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Frames with one name show different addresses.',
  defect: 'frame-name-repeated',
  act: ['4b1c6c'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The frame has no accessible name.',
  defect: 'frame-name',
  act: ['cae760'],
  slow: true,
} satisfies RuleMetadata;

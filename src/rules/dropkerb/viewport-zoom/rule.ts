import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The viewport cannot be zoomed to twice its size.',
  defect: 'zoom-disabled',
  act: ['b4f0c3'],
  slow: true,
} satisfies RuleMetadata;

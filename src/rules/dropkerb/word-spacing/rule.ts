import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'A style attribute fixes word-spacing with !important, at less than 0.16 times the font size.',
  defect: 'text-spacing',
  act: ['9e45ec'],
} satisfies RuleMetadata;

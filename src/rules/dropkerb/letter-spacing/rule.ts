import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'A style attribute fixes letter-spacing with !important, at less than 0.12 times the font size.',
  defect: 'text-spacing',
  act: ['24afc2'],
} satisfies RuleMetadata;

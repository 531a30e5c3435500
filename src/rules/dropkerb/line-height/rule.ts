import type {RuleMetadata} from '../../metadata.js';

export default {
  summary:
    'A style attribute fixes line-height with !important, at less than 1.5 times the font size.',
  defect: 'text-spacing',
  act: ['78fd32'],
} satisfies RuleMetadata;

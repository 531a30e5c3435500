import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'Does each heading describe what follows it?',
  defect: 'heading-text-review',
  act: ['b49b2e'],
  slow: true,
} satisfies RuleMetadata;

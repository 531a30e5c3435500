import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'No pixel changes when the element gets the focus.',
  defect: 'focus-invisible',
  act: ['oj04fd'],
  slow: true,
  limitSeconds: 90,
  partial: true,
} satisfies RuleMetadata;

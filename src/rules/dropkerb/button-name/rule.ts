import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The button has no accessible name.',
  defect: 'button-name',
  act: ['97a4e1'],
  slow: true,
} satisfies RuleMetadata;

import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The summary has no accessible name.',
  defect: 'button-name',
  act: ['2t702h'],
  slow: true,
} satisfies RuleMetadata;

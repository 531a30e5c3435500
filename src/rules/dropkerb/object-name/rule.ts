import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The embedded image or recording has no accessible name.',
  defect: 'object-name',
  act: ['8fc3b6'],
  slow: true,
} satisfies RuleMetadata;

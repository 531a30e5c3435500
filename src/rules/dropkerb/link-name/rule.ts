import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The link has no accessible name.',
  defect: 'link-name',
  act: ['c487ae'],
  slow: true,
} satisfies RuleMetadata;

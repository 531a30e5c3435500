import type {RuleMetadata} from '../../metadata.js';

export default {
  summary: 'The page has no title, or its first title is blank.',
  defect: 'page-title',
  act: ['2779a5'],
} satisfies RuleMetadata;
